// The order of one tick, and the commands. The other phases are declared in tick_builder.hpp.
#include "shared/game/rules.hpp"

#include "shared/base/overloaded.hpp"
#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

Ticks grace_left(const Draft& draft, const Snake& snake) { return snake.grace - (draft.tick - snake.stopped_at); }

bool out_of_time(const Draft& draft, const Snake& snake) {
    if (snake.state == SnakeState::suspended) return grace_left(draft, snake) <= Ticks{0};
    return snake.starves_at <= draft.tick && draft.world->setup.hunger > Ticks{0};
}

// The tick's only pass over all seats. Every later phase works from the short lists made here.
void survey_seats(Draft& draft) {
    draft.snakes = 0;
    draft.plans.resize(draft.world->seats.size());
    SeatId id;
    for (const Seat& seat : draft.world->seats) {
        draft.plan(id) = {.taken = seat.taken};
        if (seat.snake) {
            ++draft.snakes;
            draft.plan(id).heading = seat.snake->heading;
            if (is_due(*seat.snake, draft.tick)) draft.movers.push_back(id);
            if (out_of_time(draft, *seat.snake)) draft.expiring.push_back(id);
        } else if (seat.taken) {
            draft.snakeless.push_back(id);
        }
        ++id.value;
    }
}

void begin_draft(Draft& draft, const World& world, Rng& rng) {
    draft.world = &world;
    draft.rng = &rng;
    draft.tick = next(world.tick);
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(draft.delta.turns, draft.delta.events, draft.movers, draft.expiring, draft.snakeless, draft.corpses,
          draft.roster, draft.meal_levels);
    draft.clear_marks();
    survey_seats(draft);
}

void take_roster_command(Draft& draft, const Command& command) {
    const auto exists = [&](SeatId id) { return id.value < draft.plans.size(); };
    const auto pass_on = [&](const auto& change) {
        if (exists(change.seat) && draft.plan(change.seat).taken) draft.roster.emplace_back(change);
    };
    std::visit(Overloaded{
                   [&](const command::Join& join) {
                       if (!exists(join.seat) || draft.plan(join.seat).taken) return;
                       draft.plan(join.seat).taken = true;
                       draft.roster.emplace_back(join);
                   },
                   [&](const command::Leave& leave) {
                       if (!exists(leave.seat) || !draft.plan(leave.seat).taken) return;
                       draft.plan(leave.seat).taken = false;
                       draft.plan(leave.seat).leaving = true;
                       draft.roster.emplace_back(leave);
                   },
                   [&](const command::SetPresence& presence) { pass_on(presence); },
                   [&](const command::Wake& wake) { pass_on(wake); },
                   [](const auto& /*for a snake*/) {},
               },
               command);
}

// Null if the seat has no snake, or one whose tick is already settled.
const Snake* commandable(Draft& draft, SeatId id) {
    const Snake* snake = draft.world->snake_of(id);
    return snake != nullptr && !draft.plan(id).held && !draft.plan(id).dies ? snake : nullptr;
}

void hold(Draft& draft, SeatId id, const Event& event) {
    draft.plan(id).held = true;
    draft.delta.events.push_back(event);
}

void resume(Draft& draft, SeatId id) {
    const Snake* snake = commandable(draft, id);
    if (snake == nullptr || snake->state != SnakeState::suspended) return;

    // Where countdowns count, a snake that could not finish one stays suspended until its time is up.
    const Ticks grace = grace_left(draft, *snake) - (draft.traits().strict_suspension ? countdown_length : Ticks{0});
    if (grace > Ticks{0}) hold(draft, id, event::Resumed{id, countdown_length, grace});
}

void unpause(Draft& draft) {
    for_each_snake(*draft.world, [&](SeatId id, const Snake& snake) {
        if (commandable(draft, id) == nullptr || snake.state == SnakeState::suspended) return;
        hold(draft, id, event::Suspended{id});
        hold(draft, id, event::Resumed{id, countdown_length, snake.grace});
    });
}

void take_snake_command(Draft& draft, const Command& command) {
    const auto can_step = [&](SeatId id) {
        const Snake* snake = commandable(draft, id);
        return snake != nullptr && is_due(*snake, draft.tick);
    };
    std::visit(Overloaded{
                   [&](const Turn& turn) {
                       if (!can_step(turn.seat)) return;
                       Plan& plan = draft.plan(turn.seat);
                       if (plan.turned || !is_turn(plan.heading, turn.direction)) return;
                       plan.turned = true;
                       plan.heading = turn.direction;
                   },
                   [&](const command::Wait& wait) {
                       if (can_step(wait.seat)) hold(draft, wait.seat, wait);
                   },
                   [&](const command::Suspend& suspend) {
                       if (can_step(suspend.seat)) hold(draft, suspend.seat, suspend);
                   },
                   [&](const command::Resume& back) { resume(draft, back.seat); },
                   [&](const command::Unpause& /*all*/) { unpause(draft); },
                   [](const auto& /*for the roster*/) {},
               },
               command);
}

void remove_leavers(Draft& draft) {
    if (draft.roster.empty()) return;
    for_each_snake(*draft.world, [&](SeatId id, const Snake& /*snake*/) {
        if (draft.plan(id).leaving) kill(draft, id, Cause::left);
    });
}

void pick_cells_ahead(Draft& draft) {
    for (const SeatId id : draft.movers) {
        Plan& plan = draft.plan(id);
        plan.steps = !plan.held && !plan.dies;
        if (!plan.steps) plan.heading = draft.snake(id).heading;
        if (plan.steps && plan.turned) draft.delta.turns.push_back({id, plan.heading});
        plan.ahead = draft.board().neighbour(draft.snake(id).head, plan.heading);
    }
    std::erase_if(draft.movers, [&](SeatId id) { return !draft.plan(id).steps; });
}

void run_out_clocks(Draft& draft) {
    for (const SeatId id : draft.expiring) {
        if (draft.snake(id).state == SnakeState::suspended) {
            if (!draft.plan(id).held) kill(draft, id, Cause::left);
        } else if (!draft.plan(id).eats) {
            kill(draft, id, Cause::starved);
        }
    }
}

void play(Draft& draft, std::span<const Command> commands) {
    for (const Command& command : commands) take_snake_command(draft, command);
    pick_cells_ahead(draft);
    resolve_collisions(draft);
    feed_survivors(draft);
    run_out_clocks(draft);
    if (!draft.traits().drop_in && draft.world->round.spawns == 0) spawn_evenly(draft);
    spawn_anywhere(draft);
    if (draft.traits().feeding) renew_items(draft);
}

}  // namespace

Pace pace_for(std::uint32_t eaten, bool tron) {
    constexpr std::int64_t slowest = 8;
    constexpr std::int64_t fastest = 3;
    const std::int64_t interval = std::max(fastest, slowest - (eaten / 4) - (tron ? 1 : 0));
    return {static_cast<std::uint8_t>(interval), tron};
}

Rules::Rules() : draft_{std::make_unique<Draft>()} {}
Rules::Rules(Rules&&) noexcept = default;
Rules& Rules::operator=(Rules&&) noexcept = default;
Rules::~Rules() = default;

// Nothing moves in the tick that begins or ends a round, so a round's result can be read off the world.
const Delta& Rules::decide(const World& world, std::span<const Command> commands, Rng& rng) {
    Draft& draft = *draft_;
    std::vector<Event>& events = draft.delta.events;
    begin_draft(draft, world, rng);
    for (const Command& command : commands) take_roster_command(draft, command);

    if (round_begins_next(world)) {
        events.emplace_back(begin_round(world, rng));
    } else {
        remove_leavers(draft);
        if (const auto end = end_round(world)) {
            events.emplace_back(*end);
        } else if (world.round.phase == Phase::playing) {
            play(draft, commands);
        }
    }
    events.insert(events.end(), draft.roster.begin(), draft.roster.end());
    return draft.delta;
}

}  // namespace snake
