// Whether a rival makes a step deadly, as anyone can tell from the world alone. It ignores this tick's turns, so a last
// look that is granted on it gives nothing away about them. Throughout, the seat must have a snake.
#pragma once

#include "shared/game/world.hpp"

namespace snake {

// The tick from which a player could have seen the danger of stepping in `direction` at the next tick: a rival's body
// in that cell, a head about to enter it, or a dead end that a rival has closed. None if the step is safe from rivals.
std::optional<Tick> danger_since(const World& world, SeatId seat, Direction direction);

// The rival whose head would kill the snake if it stepped in `direction` now and the rival went straight on, or null.
const Snake* head_in_the_way(const World& world, SeatId seat, Direction direction);

// True if the cell holds a rival's body that will not have left it by the tick `when`.
bool rival_stays_in(const World& world, SeatId seat, Cell cell, Tick when);

// A dead end, of which a rival's body is part of the border.
struct Trap {
    std::uint32_t room = 0;  // its free cells
    SeatId rival;            // the last to come there
    Tick closed_at;
};

// The trap that the snake's head is in, if it is in one. Its own tail counts as `steps` further on.
std::optional<Trap> trap_around(const World& world, SeatId seat, std::uint32_t steps);

}  // namespace snake
