// When a round ends and who wins it, and the board that the next one begins with.
#include <cstdlib>
#include <functional>

#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

constexpr int daily_wall_count = 6;
constexpr int daily_wall_tries = 200;

// Straight walls that touch neither each other nor the ring, even at a corner, cannot cut any cell off.
// They also keep clear of the middle row, where the snake starts.
std::vector<Cell> daily_walls(const Board& board, Rng rng) {
    std::vector<Cell> walls;
    const auto suits = [&](Cell cell) {
        const auto touches = [&](Cell wall) {
            return std::abs(wall.x - cell.x) <= 2 && std::abs(wall.y - cell.y) <= 2;
        };
        return board.inside_wall(cell_at(cell.x + 2, cell.y + 2)) && std::abs(cell.y - (board.height() / 2)) > 1 &&
               std::ranges::none_of(walls, touches);
    };
    for (int built = 0, tries = 0; built < daily_wall_count && tries < daily_wall_tries; ++tries) {
        const int x = rng.between(Board::inset + 2, board.width() - 1);
        const int y = rng.between(Board::inset + 2, board.height() - 1);
        const bool across = rng.chance(50);
        std::vector<Cell> wall;
        for (int along = rng.between(3, 6); along > 0; --along) {
            wall.push_back(across ? cell_at(x + along - 1, y) : cell_at(x, y + along - 1));
        }
        if (!std::ranges::all_of(wall, suits)) continue;
        walls.insert(walls.end(), wall.begin(), wall.end());
        ++built;
    }
    return walls;
}

// The best seat of the side that ranks strictly highest. A side ranks as its best seat, or as the sum of its seats if
// they are `pooled`. A rank of 0 never wins.
std::optional<SeatId> best_seat(const World& world, auto&& rank_of, bool pooled = false) {
    struct Side {
        std::uint64_t rank = 0;
        std::uint32_t best_rank = 0;
        SeatId best;
    };
    std::array<Side, max_seats> sides{};
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        const std::uint32_t rank = rank_of(world.seats[id.value]);
        Side& side = sides[side_of(world, id)];
        side.rank = pooled ? side.rank + rank : std::max<std::uint64_t>(side.rank, rank);
        if (rank <= side.best_rank) continue;
        side.best_rank = rank;
        side.best = id;
    }
    const Side& top = *std::ranges::max_element(sides, {}, &Side::rank);
    if (top.rank == 0 || std::ranges::count(sides, top.rank, &Side::rank) > 1) return std::nullopt;
    return top.best;
}

std::optional<SeatId> top_scorer(const World& world, bool pooled = false) {
    return best_seat(world, [](const Seat& seat) { return seat.score; }, pooled);
}

std::ptrdiff_t count_snakes(const World& world, auto&& counts) {
    return std::ranges::count_if(world.seats, [&](const Seat& seat) { return seat.snake && counts(*seat.snake); });
}

bool is_over(const World& world, const RulesTraits& rules) {
    if (round_time_left(world) == Ticks{0}) return true;
    const ModeTraits& traits = traits_of(world.setup.mode);
    if (traits.drop_in) return false;
    if (world.round.spawns == 0) return world.tick - world.round.began_at >= countdown_length;  // nobody came
    if (traits.dated && world.board.passable_inside() == 0) return true;

    std::optional<std::size_t> last_side;
    bool contested = false;
    for_each_snake(world, [&](SeatId id, const Snake& /*snake*/) {
        contested = contested || (last_side && last_side != side_of(world, id));
        last_side = side_of(world, id);
    });
    if (!last_side) return true;
    if (contested || world.round.spawns == 1) return false;
    if (!won_by_distance(world, rules)) return true;

    // A last snake that has stood still plays on until it has gone further than the dead did.
    const std::optional<SeatId> leader = top_scorer(world);
    return std::ranges::none_of(world.seats, &Seat::score) || (leader && side_of(world, *leader) == last_side);
}

bool outlasted_by_several(const World& world) {
    std::optional<std::size_t> first;
    bool several = false;
    for_each_snake(world, [&](SeatId id, const Snake& snake) {
        if (!outlasted_tron(world, snake)) return;
        if (!first) first = side_of(world, id);
        several = several || first != side_of(world, id);
    });
    return several;
}

std::optional<SeatId> winner_of(const World& world, const RulesTraits& rules) {
    if (traits_of(world.setup.mode).ranked_by_score) return top_scorer(world, true);
    if (outlasted_by_several(world)) return std::nullopt;
    if (won_by_distance(world, rules) && std::ranges::any_of(world.seats, &Seat::score)) {
        return world.round.spawns > 1 ? top_scorer(world) : std::nullopt;
    }
    // A pause stops every snake, and costs none of them the round.
    const bool paused = count_snakes(world, is_stopped) > 1 && count_snakes(world, std::not_fn(is_stopped)) == 0;
    return best_seat(world, [&](const Seat& seat) {
        if (!seat.snake || seat.snake->state == SnakeState::suspended) return 0U;
        return rules.standing_still_loses && is_stopped(*seat.snake) && !paused ? 0U : seat.snake->length;
    });
}

// The free cells that can be reached from `head`, counted up to `enough`.
std::uint32_t room_around(const TickBuilder& builder, Cell head, std::uint32_t enough) {
    std::vector<Cell> reached{head};
    for (std::size_t index = 0; index < reached.size() && reached.size() <= enough; ++index) {
        for (const Direction side : all_directions) {
            const Cell cell = builder.board().neighbour(reached[index], side);
            if (builder.free(cell) && std::ranges::find(reached, cell) == reached.end()) reached.push_back(cell);
        }
    }
    return static_cast<std::uint32_t>(reached.size() - 1);
}

}  // namespace

event::RoundBegan begin_round(const World& world, const HouseRules& house, Rng& rng) {
    if (!traits_of(world.setup.mode).dated) return {house.walls};
    return {daily_walls(world.board, rng.fork())};
}

std::optional<event::RoundEnded> end_round(const World& world, const RulesTraits& rules, bool called) {
    if (world.round.phase == Phase::results || !(called || is_over(world, rules))) return std::nullopt;
    return event::RoundEnded{winner_of(world, rules), results_length};
}

// A death or a cut clears a trail, which may free a snake that was boxed in. One that has waited would not have lived
// to see it unless it has room for the steps that it is behind. So one that lacks that room dies now.
void settle_steps_owed(TickBuilder& builder) {
    constexpr std::int64_t most_counted = 64;  // bounds the search
    Step furthest;
    for (const Corpse& corpse : builder.corpses) furthest = std::max(furthest, builder.snake(corpse.seat).steps);
    if (builder.world->setup.pickups) {
        for_each_snake(*builder.world, [&](SeatId /*id*/, const Snake& snake) {
            if (cut_due(snake, builder.tick) > 0) furthest = std::max(furthest, snake.steps);
        });
    }
    if (furthest == Step{}) return;
    for_each_snake(*builder.world, [&](SeatId id, const Snake& snake) {
        const Plan& plan = builder.plan(id);
        const std::int64_t owed = std::min(furthest - snake.steps - (plan.steps ? 1 : 0), most_counted);
        if (plan.dies || owed <= 0) return;
        const auto needed = static_cast<std::uint32_t>(owed);
        if (room_around(builder, plan.steps ? plan.ahead : snake.head, needed) < needed) kill(builder, id, Cause::self);
    });
}

}  // namespace snake
