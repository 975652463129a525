// What a match prints: its progress, and its table for people or as JSON.
#pragma once

#include "client/bot/match_options.hpp"

namespace snake {

struct Interval {
    double low = 0;
    double high = 1;
};

// Wilson's score interval at 95%, which stays sound for few games and for shares near 0 or 1.
Interval share_interval(std::uint64_t wins, int games);

std::string table_text(const MatchTable& table);
std::string table_json(const MatchTable& table);
std::string progress_text(const MatchTable& so_far, int games);

}  // namespace snake
