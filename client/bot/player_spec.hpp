// A PLAYER of the command line: a built-in bot, a Battlesnake's URL or a command.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "shared/game/bot.hpp"

namespace snake {

struct BattlesnakeUrl {
    std::string authority;  // the host and port as they were written
    std::string host;
    std::uint16_t port = 0;
    std::string path;   // with no slash at its end
    std::string query;  // with its question mark, or empty

    bool operator==(const BattlesnakeUrl&) const = default;
};

using CommandWords = std::vector<std::string>;

struct PlayerSpec {
    std::string name;
    std::variant<Strength, BattlesnakeUrl, CommandWords> kind;
};

// Takes PLAYER or NAME=PLAYER. Throws std::invalid_argument with a sentence for the user.
PlayerSpec parse_player(std::string_view text);

// The same for several, of which those with the same name are numbered.
std::vector<PlayerSpec> parse_players(const std::vector<std::string>& texts);

}  // namespace snake
