#include <doctest/doctest.h>

#include "shared/platform/files.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

void install_server(const std::filesystem::path& prefix) {
    const Finished installed =
        run_to_end({SNAKE_CMAKE, "--install", SNAKE_BUILD_DIR, "--component", "server", "--prefix", prefix});
    REQUIRE_MESSAGE(installed.status == 0, installed.output);
}

TEST_CASE("the installed server and bot play a game") {
    const TempFolder prefix;
    install_server(prefix.path());
    Process server{{prefix / "bin/snake-server", "--config", prefix / "share/glitch-snake/server.toml", "--bind",
                    "127.0.0.1", "--port", "0", "--data-dir", prefix / "data"},
                   {"AGONES_SDK_HTTP_PORT"}};
    const Address address = address_in(server.await_line("listening on"));
    const Process bot{{prefix / "bin/snake-bot", to_string(address), "--name", "Packed", "--seconds", "60"}};
    CHECK(holds(server.await_line("joined"), "Packed"));
}

TEST_CASE("systemd accepts the unit and finds it well confined" * doctest::skip(SNAKE_HAS_SYSTEMD_ANALYZE == 0)) {
    const TempFolder prefix;
    install_server(prefix.path());

    // systemd looks for the program in /usr/bin, where a test must not put it.
    const std::filesystem::path unit = prefix / "lib/systemd/system/glitch-snake.service";
    std::string text = read_file(unit, 100'000);
    for (std::size_t at = text.find("=snake-server"); at != std::string::npos; at = text.find("=snake-server")) {
        text.insert(at + 1, prefix / "bin/");
    }
    write_file_atomically(unit, text);
    std::filesystem::permissions(unit, std::filesystem::perms::others_read | std::filesystem::perms::group_read,
                                 std::filesystem::perm_options::add);

    const Finished verified = run_to_end({"systemd-analyze", "verify", unit});
    CHECK(verified.status == 0);
    CHECK_FALSE_MESSAGE(holds(verified.output, "glitch-snake"), verified.output);
    const Finished exposure = run_to_end({"systemd-analyze", "security", "--offline=true", "--threshold=15", unit});
    CHECK_MESSAGE(exposure.status == 0, exposure.output);
}

}  // namespace
}  // namespace snake
