// A world in play with one snake, at (10, 10) and heading right, whose first step is due at tick 10.
#pragma once

#include "shared/game/apply.hpp"

namespace snake {

inline World world_with_one_snake() {
    World world{Setup{}};
    const event::Spawned spawn{{}, {10, 10}, Direction::right, 5, {.interval = 4}, Ticks{9}, Ticks{900}};
    apply(world, {.events = {event::RoundBegan{}, event::Joined{{}, "ann"}, spawn}});
    return world;
}

}  // namespace snake
