// `snake-bot --match` at the terminal: its flags as typed, its progress and its exit status.
#pragma once

#include "client/bot/match.hpp"

namespace snake {

struct MatchFlags {
    MatchOptions options;  // those that need no more than a range check
    std::vector<std::string> players;
    std::string mode{name_of(options.mode)};
    std::optional<std::string> map;
    std::optional<std::string> seed;
    std::optional<std::string> replays;
    std::optional<int> jobs;
    int timeout_ms = static_cast<int>(options.timeout.count());
};

// Throws std::invalid_argument with a sentence for the user.
MatchOptions match_options_from(const MatchFlags& flags);

// Returns the exit status. Throws as `play_match` does.
int run_match(const MatchOptions& options, bool json);

}  // namespace snake
