// A match between bots, with no server or network: its games are shared out among threads, and added up.
#pragma once

#include <atomic>

#include "client/bot/faults.hpp"
#include "client/bot/match_options.hpp"

namespace snake {

// Neither is called by two threads at once.
struct MatchObserver {
    Faults::Report on_fault = [](const std::string& /*sentence*/) {};
    std::function<void(const MatchTable&)> on_game = [](const MatchTable& /*so_far*/) {};
};

// Once `stop` is set it returns the games that had ended. Throws std::runtime_error if a player cannot be started or
// reached, or a replay cannot be written.
MatchTable play_match(const MatchOptions& options, const std::atomic<bool>& stop, const MatchObserver& observer = {});

}  // namespace snake
