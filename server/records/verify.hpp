// Proves a replay: its commands and seed, run through the rules, must give its deltas, hashes and result.
#pragma once

#include "shared/replay/round_scores.hpp"

namespace snake {

struct Verified {
    std::vector<Standing> standings;  // best first
    record::Footer summary;
    bool cut_short = false;
    std::optional<RoundResult> result{};  // if the round was played to its end
};

// Throws ReplayError, with the first tick that differs if one does.
Verified verify(ByteView file);

}  // namespace snake
