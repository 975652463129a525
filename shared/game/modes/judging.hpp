// The modes, and the ways to judge a round that several of them share.
#pragma once

#include <functional>

#include "shared/game/rules.hpp"

namespace snake {

extern const ModeTraits arena_mode;
extern const ModeTraits survival_mode;
extern const ModeTraits tron_mode;
extern const ModeTraits daily_mode;
extern const ModeTraits paint_mode;
extern const ModeTraits hill_mode;

// These two are for rounds of one life. A round that began with one snake goes on until its death.
bool one_side_is_left(const World& world, const RulesTraits& rules);
std::optional<SeatId> longest_survivor(const World& world, const RulesTraits& rules);

// True if the living snakes that `counts` are of more than one side.
bool are_rivals(const World& world, const std::function<bool(const Snake&)>& counts);

}  // namespace snake
