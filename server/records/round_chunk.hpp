// What the game thread hands to the writing thread.
#pragma once

#include "server/records/round_scores.hpp"

namespace snake {

// The news of one round since its last parcel.
struct RoundChunk {
    std::uint64_t round = 0;  // tells apart the rounds in play
    Mode mode = Mode::arena;
    Day day;
    std::chrono::sys_seconds began_at;
    bool wanted = false;   // a person has sat in the round, so it gets a file
    bool complete = true;  // none of its replay has been left out so far
    bool last = false;
    std::size_t bytes = 0;  // its share of Batch::bytes
    std::vector<Standing> results;
};

// The parcels of all rounds share one buffer, which is used again, so handing one over allocates nothing.
struct Batch {
    std::vector<RoundChunk> chunks;
    Bytes bytes;
};

}  // namespace snake
