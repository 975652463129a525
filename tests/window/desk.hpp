// A virtual display with the real programs on it.
#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/temp_folder.hpp"
#include "tests/window/virtual_display.hpp"

namespace snake {

using Words = std::vector<std::string>;

inline Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

struct Desk {
    explicit Desk(const std::string& screen = "640x400", const Words& options = {}) : display{screen, options} {}

    // Returns its address.
    std::string start_server(const Words& settings) {
        Words command{program("snake-server"), "--bind", "127.0.0.1",  "--port", "0", "--data-dir",
                      folder / "server",       "--set",  "room.seed=1"};
        for (const std::string& setting : settings) command = joined(command, {"--set", setting});
        const std::string line = server.emplace(command).await_line("listening on ");
        const std::size_t start = line.find("127.0.0.1:");
        return line.substr(start, line.find_first_not_of("0123456789.:", start) - start);
    }

    [[nodiscard]] Process window(const Words& flags, const Words& environment = {}) const {
        return Process{joined({program("snake-client"), "--profile", folder / "profile"}, flags),
                       joined(display.environment(), environment)};
    }

    void check_failure(const Words& flags, int status, const std::string& cause, const Words& environment = {}) const {
        Process client = window(flags, environment);
        CHECK(client.await_exit() == status);
        CHECK_MESSAGE(client.output().find(cause) != std::string::npos, client.output());
    }

    TempFolder folder;
    VirtualDisplay display;
    std::optional<Process> server;
};

// Another client, which reports what the server tells everyone.
class Onlooker {
public:
    explicit Onlooker(const std::string& address) : bot_{{program("snake-bot"), address, "--spectate", "--stdio"}} {}

    nlohmann::json await_snakes(const std::function<bool(const nlohmann::json&)>& suit) {
        nlohmann::json snakes;
        bot_.await_line([&](const std::string& line) {
            if (line.find(R"("type":"tick")") == std::string::npos) return false;
            snakes = nlohmann::json::parse(line)["snakes"];
            return !snakes.empty() && suit(snakes);
        });
        return snakes;
    }

private:
    Process bot_;
};

// Where a snake lives long without being steered.
inline Words open_field() { return {"room.bots=0", "room.width=300", "room.height=300"}; }

}  // namespace snake
