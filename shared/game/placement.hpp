// Putting things on a world's board and taking them off, for `apply` and `restore`.
// Each function checks its arguments first, and throws InvalidState.
#pragma once

#include "shared/game/world.hpp"

namespace snake {

inline void require(bool condition, const char* complaint) {
    if (!condition) throw InvalidState{complaint};
}

void require_empty(const Board& board, Cell cell);

void place_wall(World& world, Cell cell);
void place_food(World& world, Cell cell);
void place_bug(World& world, Bug bug);
void place_portal(World& world, Portal portal);
void place_pickup(World& world, Pickup pickup);

void remove_food(World& world, Cell cell);
void remove_bug(World& world, Cell either_half);
void remove_portal(World& world, Cell cell);
void remove_pickup(World& world, Cell cell);

}  // namespace snake
