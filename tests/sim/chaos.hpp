// One whole game whose room, players, links and misfortunes all come from a seed.
#pragma once

#include "tests/sim/player.hpp"

namespace snake {

struct ChaosResult {
    TurnTally tally;
    std::uint64_t ticks_compared = 0;
    std::uint64_t resumes = 0;
    std::uint64_t final_hash = 0;
};

// Checks the invariants every tick, then heals the network and demands agreement. Throws Violation.
ChaosResult run_chaos(std::uint64_t seed);

}  // namespace snake
