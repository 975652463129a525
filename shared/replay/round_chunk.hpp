// What the game thread hands to the writer thread.
#pragma once

#include <set>

#include "shared/replay/round_scores.hpp"

namespace snake {

// What one round has produced since its last chunk.
struct RoundChunk {
    std::uint64_t round = 0;  // tells apart the rounds in play
    Mode mode = Mode::arena;
    Day day;
    std::chrono::sys_seconds began_at;
    std::string room{};  // only with results, so that other chunks allocate nothing
    bool ranked = true;
    bool wanted = false;   // a person has turned or scored in the round, so it gets a file
    bool complete = true;  // none of its replay has been left out so far
    bool last = false;
    bool finished = false;  // the round was played to its end, rather than closed with its room
    std::size_t bytes = 0;  // its share of Batch::bytes
    std::vector<Standing> results;
    std::set<PublicKey> programs{};  // only with results too
};

// The chunks of all rounds share one reused buffer, so handing one over allocates nothing.
struct Batch {
    std::vector<RoundChunk> chunks;
    Bytes bytes;
};

}  // namespace snake
