// Whether a rival makes a step deadly, as anyone can tell from the world alone. It ignores this tick's turns, so a last
// look that is granted on it gives nothing away about them.
#pragma once

#include "shared/game/world.hpp"

namespace snake {

// The tick from which a player could have seen the danger of stepping in `direction` at the next tick. None if the step
// is safe from rivals. The seat must have a snake.
std::optional<Tick> danger_since(const World& world, SeatId seat, Direction direction);

// True if the cell holds a rival's body that will not have left it by the tick `when`.
bool rival_stays_in(const World& world, SeatId seat, Cell cell, Tick when);

}  // namespace snake
