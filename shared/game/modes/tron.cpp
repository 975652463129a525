// One life, and every tail stays put. A step scores a point, so the score is the distance gone, and the furthest wins.
#include "shared/base/sentence.hpp"
#include "shared/game/modes/judging.hpp"

namespace snake {
namespace {

// True if the snake was still going when the time ran out. All such are equals, or the least lag would win.
bool outlasted(const World& world, const Snake& snake) {
    const Ticks length = world.setup.round_length;
    if (length == Ticks{0} || is_stopped(snake)) return false;
    return snake.due_at > world.round.began_at + length;  // unlike the world's tick, this stands still in the results
}

bool distance_decides(const World& world, const RulesTraits& rules) {
    return rules.standing_still_loses && std::ranges::any_of(world.seats, &Seat::score);
}

// A last snake that has stood still plays on until it has gone further than the dead did.
bool race_is_over(const World& world, const RulesTraits& rules) {
    if (!one_side_is_left(world, rules)) return false;
    if (!distance_decides(world, rules)) return true;
    const std::optional<SeatId> leader = top_scorer(world, rules);
    bool catching_up = false;
    for_each_snake(world, [&](SeatId id, const Snake& /*snake*/) {
        catching_up = !leader || side_of(world, *leader) != side_of(world, id);
    });
    return !catching_up;
}

std::optional<SeatId> furthest_snake(const World& world, const RulesTraits& rules) {
    if (are_rivals(world, [&](const Snake& snake) { return outlasted(world, snake); })) return std::nullopt;
    if (!distance_decides(world, rules)) return longest_survivor(world, rules);
    return world.round.spawns > 1 ? top_scorer(world, rules) : std::nullopt;
}

Rank rank_by_distance(const World& world, const Seat& seat) {
    return seat.snake && outlasted(world, *seat.snake) ? Rank{true, 0} : rank_by_score(world, seat);
}

std::optional<std::uint32_t> living_distance(const Seat& seat) { return seat.snake ? score_of(seat) : std::nullopt; }

}  // namespace

constinit const ModeTraits tron_mode{.name = "tron",
                                     .goal = N_("Tails stay. Go furthest to win."),
                                     .feeding = false,
                                     .endless_tails = true,
                                     .strict_suspension = true,
                                     .fixed_interval = 4,
                                     .most_saves = 3,
                                     .fixed_round = Ticks{0},
                                     .is_over = race_is_over,
                                     .winner = furthest_snake,
                                     .rank = rank_by_distance,
                                     .figure = living_distance};

}  // namespace snake
