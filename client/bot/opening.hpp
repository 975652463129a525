// The random moves that open each game of a match. Without them, bots would play the same few games again and again.
#pragma once

#include "shared/game/world.hpp"

namespace snake {

inline constexpr Step opening_steps{6};

// A safe move, if there is one. It depends on the seed and the board but not on the seat, so that whoever starts in a
// place is given the same moves.
Direction opening_move(const World& world, const Snake& snake, std::uint64_t seed);

}  // namespace snake
