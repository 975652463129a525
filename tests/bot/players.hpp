// The tests' own players, and the real snake-bot run to its end.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace snake {

inline const std::string example_player = "python3 '" SNAKE_SOURCE_DIR "/docs/example_bot.py'";

// See player.py.
inline std::string player_that_is(const std::string& habit) {
    return "Pat=python3 '" SNAKE_SOURCE_DIR "/tests/bot/player.py' " + habit;
}

inline int times_said(const std::string& output, std::string_view text) {
    int count = 0;
    for (std::size_t at = 0; (at = output.find(text, at)) != std::string::npos; at += text.size()) ++count;
    return count;
}

inline std::vector<std::string> bot_command(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program("snake-bot"));
    return arguments;
}

struct BotRun {
    explicit BotRun(const std::vector<std::string>& arguments) {
        Process bot{bot_command(arguments)};
        status = bot.await_exit();
        output = bot.output();
    }

    [[nodiscard]] int times(std::string_view text) const { return times_said(output, text); }
    [[nodiscard]] nlohmann::json json() const {
        const std::string lines = '\n' + output;
        const std::size_t begin = lines.rfind("\n{") + 1;
        return nlohmann::json::parse(lines.substr(begin, lines.find('\n', begin) - begin));
    }
    [[nodiscard]] int first_players(const char* count) const { return json()["players"][0][count]; }

    int status = 0;
    std::string output;
};

// Against `easy`, one game at a time. The usual time-out is one that a loaded machine cannot reach.
inline BotRun match_of(const std::string& player, int games, const std::string& timeout = "30000") {
    return BotRun{{"--match", player, "easy", "--games", std::to_string(games), "--seed", "1", "--jobs", "1",
                   "--timeout", timeout, "--json"}};
}

// See battlesnake.py.
struct StrictBattlesnake {
    nlohmann::json await_game() { return nlohmann::json::parse(process.await_line("\"moves\"")); }
    [[nodiscard]] bool content() const { return times_said(process.output(), "wrong: ") == 0; }

    Process process{{"python3", SNAKE_SOURCE_DIR "/tests/bot/battlesnake.py"}, {"PORT"}};
    std::string url = process.await_line("http://");
};

}  // namespace snake
