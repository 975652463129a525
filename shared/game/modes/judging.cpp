#include "shared/game/modes/judging.hpp"

namespace snake {
namespace {

std::ptrdiff_t count_snakes(const World& world, auto&& counts) {
    return std::ranges::count_if(world.seats, [&](const Seat& seat) { return seat.snake && counts(*seat.snake); });
}

bool any_snake(const Snake& /*snake*/) { return true; }

// The best seat of the side that is worth strictly most. A side is worth as much as its best seat, or as all of them
// where only points count. A worth of 0 never wins.
std::optional<SeatId> best_seat(const World& world, const std::function<std::uint32_t(const Seat&)>& worth_of) {
    struct Side {
        std::uint64_t worth = 0;
        std::uint32_t best_worth = 0;
        SeatId best;
    };
    const bool pooled = traits_of(world.setup.mode).ranked_by_score;
    std::array<Side, max_seats> sides{};
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        const std::uint32_t worth = worth_of(world.seats[id.value]);
        Side& side = sides[side_of(world, id)];
        side.worth = pooled ? side.worth + worth : std::max<std::uint64_t>(side.worth, worth);
        if (worth <= side.best_worth) continue;
        side.best_worth = worth;
        side.best = id;
    }
    const Side& top = *std::ranges::max_element(sides, {}, &Side::worth);
    if (top.worth == 0 || std::ranges::count(sides, top.worth, &Side::worth) > 1) return std::nullopt;
    return top.best;
}

}  // namespace

std::optional<SeatId> top_scorer(const World& world, const RulesTraits& /*rules*/) {
    return best_seat(world, &Seat::score);
}

Rank rank_by_score(const World& /*world*/, const Seat& seat) { return {false, seat.score}; }

std::optional<std::uint32_t> score_of(const Seat& seat) { return seat.score; }

bool are_rivals(const World& world, const std::function<bool(const Snake&)>& counts) {
    std::optional<std::size_t> first;
    bool several = false;
    for_each_snake(world, [&](SeatId id, const Snake& snake) {
        if (several || !counts(snake)) return;
        several = first && first != side_of(world, id);
        first = side_of(world, id);
    });
    return several;
}

bool one_side_is_left(const World& world, const RulesTraits& /*rules*/) {
    if (world.round.spawns == 0) return world.tick - world.round.began_at >= countdown_length;  // nobody came
    return world.round.spawns == 1 ? count_snakes(world, any_snake) == 0 : !are_rivals(world, any_snake);
}

std::optional<SeatId> longest_survivor(const World& world, const RulesTraits& rules) {
    // A pause stops every snake, and costs none of them the round.
    const bool paused = count_snakes(world, is_stopped) > 1 && count_snakes(world, std::not_fn(is_stopped)) == 0;
    return best_seat(world, [&](const Seat& seat) {
        if (!seat.snake || seat.snake->state == SnakeState::suspended) return 0U;
        return rules.standing_still_loses && is_stopped(*seat.snake) && !paused ? 0U : seat.snake->length;
    });
}

}  // namespace snake
