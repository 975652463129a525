#include <csignal>

#include <doctest/doctest.h>

#include "shared/platform/files.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

void check_ends(const Words& arguments, int status, std::string_view saying) {
    const Finished finished = run_server_command(arguments);
    INFO(finished.output);
    CHECK(finished.status == status);
    CHECK(holds(finished.output, saying));
}

TEST_CASE("the exit status tells success, failure and bad usage apart") {
    const TempFolder folder;
    check_ends({"--version"}, 0, SNAKE_VERSION);
    check_ends({"--help"}, 0, "--check-config");
    check_ends({"--check-config", "--set", "room.bots=2", "--port", "9"}, 0, "server.port = 9\n");
    check_ends({"--check-config", "--frobnicate"}, 2, "--frobnicate");
    check_ends({"--check-config", "--port", "70000"}, 2, "from 0 to 65535");
    check_ends({"--check-config", "--config", folder / "none.toml"}, 2, "none.toml");
    check_ends({"--bind", "127.0.0.1", "--port", "0", "--data-dir", folder.path(), "--set", "room.bot=2"}, 2,
               "room.bots?");
    check_ends({"scores", "--mode", "ctf", "--data-dir", folder.path()}, 2, "arena");
    check_ends({"scores", "--json", "--data-dir", folder.path()}, 0, "[]");
    check_ends({"verify", folder / "none.snakereplay", "--data-dir", folder.path()}, 1, "none.snakereplay");
    check_ends({"admin", "ban", "Bob", "--for", "soon", "--data-dir", folder.path()}, 2, "30m");
    check_ends({"admin", "status", "--data-dir", folder.path()}, 1, "none is running");
    check_ends({"admin", "stauts", "--data-dir", folder.path()}, 2, "stauts");
    check_ends({"admin", "--data-dir", folder.path()}, 2, "such as status");
    const Finished unwritten = run_to_end({"sh", "-c", R"("$0" --check-config >/dev/full)", program("snake-server")});
    CHECK(unwritten.status == 1);
}

TEST_CASE("a second server is told what the first one holds") {
    const TempFolder folder;
    LiveServer first{folder / "first"};
    const auto second = [&](const std::string& data, const std::string& setting) {
        return Words{"--data-dir", folder / data,   "--set", "server.bind=127.0.0.1",
                     "--set",      "server.port=0", "--set", setting};
    };
    check_ends(second("second", "server.port=" + std::to_string(first.game.port)), 1, to_string(first.game));
    check_ends(second("second", "http.port=" + std::to_string(first.http.port)), 1, to_string(first.http));
    check_ends(second("first", "room.bots=0"), 1, "another server is using the data folder");
    CHECK(first.admin({"status"}).status == 0);
}

TEST_CASE("SIGINT and SIGTERM tell the players and stop the server cleanly") {
    for (const int number : {SIGINT, SIGTERM}) {
        const TempFolder folder;
        LiveServer server{folder.path()};
        const Guest& guest = server.join({.name = "Ann"});
        server.process.signal(number);
        CHECK(server.guests.await_ending(guest).reason() == Reason::shutting_down);
        CHECK(server.process.await_exit() == 0);
        CHECK_FALSE(std::filesystem::exists(folder / "admin.sock"));
    }
}

TEST_CASE("a reload applies what it can, and keeps the old settings on an error") {
    const TempFolder folder;
    const std::filesystem::path file = folder / "server.toml";
    write_file_atomically(file, "");
    LiveServer server{folder.path(), {"--config", file}};

    write_file_atomically(file, "server.password = 'swordfish'\nhttp.bind = '127.0.0.2'");
    server.process.signal(SIGHUP);
    CHECK(holds(server.process.await_line("reloaded"),
                "changed server.password; a restart is needed to change http.bind"));

    write_file_atomically(file, "server.password = ''\nroom.bots = -1");
    const Finished failed = server.admin({"reload"});
    CHECK(failed.status == 1);
    CHECK(holds(failed.output, "server.toml:2: room.bots"));
    server.process.signal(SIGHUP);

    CHECK(server.join({.password = "catfish"}).ending().reason() == Reason::password);
    CHECK(server.join({.name = "Ann", .password = "swordfish"}).client.world() != nullptr);
    server.process.await_line(R"("Ann" joined)");
    CHECK_FALSE(holds(server.process.output(), "fish"));
}

}  // namespace
}  // namespace snake
