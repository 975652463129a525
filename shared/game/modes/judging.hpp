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

// The best seat of the side that is worth strictly most. A side is worth as much as its best seat, or as all of them
// where only points count. A worth of 0 never wins.
std::optional<SeatId> best_seat(const World& world, const std::function<std::uint32_t(const Seat&)>& worth_of);

// These two are for rounds of one life. A round that began with one snake goes on until its death.
bool one_side_is_left(const World& world, const RulesTraits& rules);
std::optional<SeatId> longest_survivor(const World& world, const RulesTraits& rules);

// True if the living snakes that `counts` are of more than one side.
bool are_rivals(const World& world, const std::function<bool(const Snake&)>& counts);

}  // namespace snake
