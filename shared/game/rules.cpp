// The order of one tick, and the commands. The other phases are declared in tick_builder.hpp.
#include "shared/game/rules.hpp"

#include "shared/base/overloaded.hpp"
#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

Ticks grace_left(const TickBuilder& builder, const Snake& snake) {
    return snake.grace - (builder.tick - snake.stopped_at);
}

bool out_of_time(const TickBuilder& builder, const Snake& snake) {
    if (snake.state == SnakeState::suspended) return grace_left(builder, snake) <= Ticks{0};
    return snake.starves_at <= builder.tick && builder.world->setup.hunger > Ticks{0};
}

// The tick's only pass over all seats. Every later phase works from the short lists made here.
void scan_seats(TickBuilder& builder) {
    builder.plans.resize(builder.world->seats.size());
    SeatId id;
    for (const Seat& seat : builder.world->seats) {
        builder.plan(id) = {.taken = seat.taken};
        if (seat.snake) {
            ++builder.snakes;
            builder.plan(id).heading = seat.snake->heading;
            if (is_due(*seat.snake, builder.tick)) builder.movers.push_back(id);
            if (out_of_time(builder, *seat.snake)) builder.expiring.push_back(id);
        } else if (seat.taken) {
            builder.snakeless.push_back(id);
        }
        ++id.value;
    }
}

void begin_tick(TickBuilder& builder, const World& world, const HouseRules& house, Rng& rng) {
    builder.world = &world;
    builder.house = &house;
    builder.rng = &rng;
    builder.tick = next(world.tick);
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(builder.delta.turns, builder.delta.events, builder.movers, builder.expiring, builder.snakeless,
          builder.corpses, builder.seat_changes, builder.meal_levels);
    builder.snakes = builder.bugs = builder.pickups = 0;
    builder.shared_screen = false;
    builder.clear_marks();
    scan_seats(builder);
}

void take_seat_command(TickBuilder& builder, const Command& command) {
    const auto exists = [&](SeatId id) { return id.value < builder.plans.size(); };
    const auto pass_on = [&](const auto& change) {
        if (exists(change.seat) && builder.plan(change.seat).taken) builder.seat_changes.emplace_back(change);
    };
    std::visit(Overloaded{
                   [&](const command::Join& join) {
                       if (!exists(join.seat) || builder.plan(join.seat).taken) return;
                       builder.plan(join.seat).taken = true;
                       builder.seat_changes.emplace_back(join);
                   },
                   [&](const command::Leave& leave) {
                       if (!exists(leave.seat) || !builder.plan(leave.seat).taken) return;
                       builder.plan(leave.seat).taken = false;
                       builder.plan(leave.seat).leaving = true;
                       builder.seat_changes.emplace_back(leave);
                   },
                   [&](const command::SetPresence& presence) { pass_on(presence); },
                   [&](const command::Wake& wake) { pass_on(wake); },
                   [&](const command::ChooseColour& choice) { pass_on(choice); },
                   [&](const command::Rename& rename) { pass_on(rename); },
                   [&](const command::ChooseTeam& choice) {
                       if (choice.team < builder.world->setup.teams) pass_on(choice);
                   },
                   [](const auto& /*for a snake*/) {},
               },
               command);
}

// Null if the seat has no snake, or one whose tick is already settled.
const Snake* commandable(TickBuilder& builder, SeatId id) {
    const Snake* snake = builder.world->snake_of(id);
    return snake != nullptr && !builder.plan(id).stalled && !builder.plan(id).dies ? snake : nullptr;
}

void stall(TickBuilder& builder, SeatId id, const Event& event) {
    builder.plan(id).stalled = true;
    builder.emit(event);
}

void resume(TickBuilder& builder, SeatId id) {
    const Snake* snake = commandable(builder, id);
    if (snake == nullptr || snake->state != SnakeState::suspended) return;

    // Where countdowns count, a snake that could not finish one stays suspended until its time is up.
    const Ticks grace =
        grace_left(builder, *snake) - (builder.traits().strict_suspension ? countdown_length : Ticks{0});
    if (grace > Ticks{0}) stall(builder, id, event::Resumed{id, countdown_length, grace});
}

void unpause(TickBuilder& builder) {
    for_each_snake(*builder.world, [&](SeatId id, const Snake& snake) {
        if (commandable(builder, id) == nullptr || snake.state == SnakeState::suspended) return;
        stall(builder, id, event::Suspended{id});
        stall(builder, id, event::Resumed{id, countdown_length, snake.grace});
    });
}

void take_snake_command(TickBuilder& builder, const Command& command) {
    const auto can_step = [&](SeatId id) {
        const Snake* snake = commandable(builder, id);
        return snake != nullptr && is_due(*snake, builder.tick);
    };
    std::visit(Overloaded{
                   [&](const Turn& turn) {
                       if (!can_step(turn.seat)) return;
                       Plan& plan = builder.plan(turn.seat);
                       if (plan.turned || !is_turn(plan.heading, turn.direction)) return;
                       plan.turned = true;
                       plan.heading = turn.direction;
                   },
                   [&](const command::Wait& wait) {
                       if (can_step(wait.seat)) stall(builder, wait.seat, wait);
                   },
                   [&](const command::Suspend& suspend) {
                       if (can_step(suspend.seat)) stall(builder, suspend.seat, suspend);
                   },
                   [&](const command::Resume& back) { resume(builder, back.seat); },
                   [&](const command::Forfeit& forfeit) {
                       if (commandable(builder, forfeit.seat) != nullptr && forfeit.rival != forfeit.seat &&
                           builder.world->snake_of(forfeit.rival) != nullptr)
                           kill(builder, forfeit.seat, Cause::ran_into, forfeit.rival);
                   },
                   [&](const command::Unpause& /*all*/) { unpause(builder); },
                   [&](const command::ScreenIsShared& /*all*/) { builder.shared_screen = true; },
                   [](const auto& /*for a seat*/) {},
               },
               command);
}

void remove_leavers(TickBuilder& builder) {
    if (builder.seat_changes.empty()) return;
    for_each_snake(*builder.world, [&](SeatId id, const Snake& /*snake*/) {
        if (builder.plan(id).leaving) kill(builder, id, Cause::left);
    });
}

void pick_cells_ahead(TickBuilder& builder) {
    for (const SeatId id : builder.movers) {
        Plan& plan = builder.plan(id);
        plan.steps = !plan.stalled && !plan.dies;
        if (!plan.steps) plan.heading = builder.snake(id).heading;
        if (plan.steps && plan.turned) builder.delta.turns.push_back({id, plan.heading});
        plan.ahead = builder.board().neighbour(builder.snake(id).head, plan.heading);
    }
    std::erase_if(builder.movers, [&](SeatId id) { return !builder.plan(id).steps; });
}

void run_out_clocks(TickBuilder& builder) {
    for (const SeatId id : builder.expiring) {
        if (builder.snake(id).state == SnakeState::suspended) {
            if (!builder.plan(id).stalled) kill(builder, id, Cause::left);
        } else if (!builder.plan(id).eats) {
            kill(builder, id, Cause::starved);
        }
    }
}

void play(TickBuilder& builder, std::span<const Command> commands) {
    for (const Command& command : commands) take_snake_command(builder, command);
    pick_cells_ahead(builder);
    resolve_collisions(builder);
    feed_survivors(builder);
    run_out_clocks(builder);
    if (won_by_distance(*builder.world, builder.rules)) settle_steps_owed(builder);
    if (builder.world->setup.pickups) settle_pickups(builder);
    if (builder.traits().decide != nullptr) builder.traits().decide(builder);
    spawn_snakes(builder);
    if (builder.traits().feeding) renew_items(builder);
    if (builder.world->setup.pickups) renew_pickups(builder);
}

}  // namespace

Pace at_speed(Pace normal, Speed speed) {
    constexpr int change = 2;
    if (speed == Speed::normal) return normal;
    const int interval = normal.interval + (speed == Speed::slow ? change : -change);
    return {static_cast<std::uint8_t>(std::max(shortest_interval, interval)), normal.tron};
}

Pace pace_for(std::uint32_t eaten, bool tron, Speed speed) {
    constexpr std::int64_t slowest = 8;
    const auto interval = std::max<std::int64_t>(shortest_interval, slowest - (eaten / 4) - (tron ? 1 : 0));
    return at_speed({static_cast<std::uint8_t>(interval), tron}, speed);
}

Rules::Rules(std::uint32_t version) : builder_{std::make_unique<TickBuilder>()} { builder_->rules = {version}; }
Rules::Rules(Rules&&) noexcept = default;
Rules& Rules::operator=(Rules&&) noexcept = default;
Rules::~Rules() = default;

// Nothing moves in the tick that begins or ends a round, so a round's result can be read off the world.
const Delta& Rules::decide(const World& world, std::span<const Command> commands, Rng& rng, const HouseRules& house) {
    TickBuilder& builder = *builder_;
    begin_tick(builder, world, house, rng);
    for (const Command& command : commands) take_seat_command(builder, command);

    if (round_begins_next(world)) {
        builder.emit(begin_round(world, house, rng));
    } else {
        remove_leavers(builder);
        const bool called = std::ranges::any_of(
            commands, [](const Command& command) { return std::holds_alternative<command::EndRound>(command); });
        if (const auto end = end_round(world, builder.rules, called)) {
            builder.emit(*end);
        } else if (world.round.phase == Phase::playing) {
            play(builder, commands);
        }
    }
    for (const Event& change : builder.seat_changes) builder.emit(change);
    return builder.delta;
}

std::optional<SeatId> Rules::winner_on_show(const World& world) const {
    if (round_begins_next(world)) return std::nullopt;
    const std::optional<event::RoundEnded> end = end_round(world, builder_->rules, false);
    return end ? end->winner : world.round.winner;
}

}  // namespace snake
