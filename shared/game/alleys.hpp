// Blind alleys: corridors of a map, one cell wide, in which a snake cannot turn round. Only walls count.
#pragma once

#include "shared/game/board.hpp"

namespace snake {

// Looks at no more than `work` cells, and subtracts those from it. A longer alley passes for a way through.
bool leads_into_blind_alley(const Board& board, Cell from, Direction way, std::size_t& work);

// True if a snake that enters this cell from the open can never leave again.
bool in_blind_alley(const Board& board, Cell cell);

inline constexpr std::size_t longest_alley = 512;

}  // namespace snake
