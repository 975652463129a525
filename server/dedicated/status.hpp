// The server's state and its players, as JSON for scripts and as text for people.
#pragma once

#include "server/runtime/game_thread.hpp"

namespace snake {

enum class Audience : std::uint8_t {
    anyone,  // is not told an unlisted room's name, which is all that keeps strangers out of it
    admin,
};

std::string status_json(const ServerStats& stats, const ServerSettings& settings, Audience audience);
std::string status_text(const ServerStats& stats, const ServerSettings& settings);

std::string players_json(const std::vector<PlayerReport>& players);
std::string players_text(const std::vector<PlayerReport>& players);

}  // namespace snake
