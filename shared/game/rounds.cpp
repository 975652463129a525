// The beginning and the end of a round, and the steps that a snake owes for standing still in one.
#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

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
    const auto own_walls = traits_of(world.setup.mode).walls;
    return {own_walls != nullptr ? own_walls(world.board, rng.fork()) : house.walls};
}

std::optional<event::RoundEnded> end_round(const World& world, const RulesTraits& rules, bool called) {
    if (world.round.phase == Phase::results) return std::nullopt;
    const ModeTraits& mode = traits_of(world.setup.mode);
    const bool over =
        called || round_time_left(world) == Ticks{0} || (mode.is_over != nullptr && mode.is_over(world, rules));
    return over ? std::optional{event::RoundEnded{mode.winner(world, rules), results_length}} : std::nullopt;
}

// A death or a cut clears a trail, which may free a snake that was boxed in. One that has waited would not have lived
// to see it unless it has room for the steps that it is behind. So one that lacks that room dies now.
void settle_steps_owed(TickBuilder& builder) {
    constexpr std::int64_t most_counted = 64;  // bounds the search
    Step furthest;
    for (const SeatId id : builder.corpses) furthest = std::max(furthest, builder.snake(id).steps);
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
