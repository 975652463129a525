#include "server/core/input_buffer.hpp"

#include <algorithm>

#include "shared/game/danger.hpp"

namespace snake {
namespace {

// A danger that was on the player's screen for this long before they settled the step is their own fault.
constexpr Ticks time_to_react{12};

int look_budget(const LagSettings& lag) { return 4 * lag.wait_ticks; }

}  // namespace

std::optional<SeatId> StallDebt::trapped_by(const World& world, SeatId id, bool held) {
    const Snake& snake = *world.snake_of(id);
    const bool steps = !held && is_due(snake, next(world.tick));
    if (steps) stall_ = Stall::none;
    if (held && stall_ == Stall::none) stall_ = Stall::trapped;
    if (stall_ != Stall::trapped && (!steps || lost_ == Ticks{0})) return std::nullopt;

    const auto steps_owed = static_cast<std::uint32_t>(lost_.count() / interval_of(snake)) + 1;
    const std::optional<Trap> trap = trap_around(world, id, steps_owed);
    if (trap && trap->room < steps_owed) return trap->rival;
    if (!steps) ++lost_;
    if (!trap) lost_ = {};
    if (!trap && !steps) stall_ = Stall::free;
    return std::nullopt;
}

void InputBuffer::reset() {
    turn_input_.epoch = {};
    turn_input_.turns.clear();
}

// Within an epoch, only the answer to a last look can take a settled step back.
void InputBuffer::receive(const TurnInput& input, Tick seen_tick) {
    const bool answers = open_look_ && open_look_->tick == input.look && open_look_->epoch == input.epoch;
    const Step settled = input.epoch == turn_input_.epoch && !answers ? turn_input_.settled : Step{};
    if (answers && input.settled < open_look_->step) return;  // the player is still looking
    if (answers) open_look_.reset();
    if (input.settled > settled) seen_tick_ = seen_tick;
    turn_input_ = input;
    turn_input_.settled = std::max(turn_input_.settled, settled);
}

std::optional<Command> InputBuffer::command_for(const World& world, SeatId id, const LagSettings& lag) {
    std::optional<Command> command = choose_command(world, id, lag);
    const bool holds = command && !std::holds_alternative<Turn>(*command);
    if (const auto rival = stall_debt_.trapped_by(world, id, holds)) return command::Forfeit{id, *rival};
    return command;
}

std::optional<Command> InputBuffer::choose_command(const World& world, SeatId id, const LagSettings& lag) {
    const Snake& snake = *world.snake_of(id);
    const InputEpoch epoch{world.seats[id.value].life, snake.stops};
    if (epoch.life != life_) {
        life_ = epoch.life;
        late_waits_ = look_waits_ = {};
        stall_debt_ = {};
        suspensions_ = {};
        looked_.reset();
    }
    if (open_look_ && open_look_->epoch != epoch) open_look_.reset();
    late_waits_.refill(Ticks{1});
    look_waits_.refill(Ticks{1});

    const bool current = turn_input_.epoch == epoch;
    if (snake.state == SnakeState::suspended) {
        late_waits_ = {};
        if (current) return command::Resume{id};  // its client has seen the suspension
        return std::nullopt;
    }
    if (!is_due(snake, next(world.tick))) return std::nullopt;

    const bool settled = current && turn_input_.settled > snake.steps;
    if (settled && !open_look_ && deserves_look(world, id, lag)) {
        looked_.set(static_cast<std::size_t>(heading_for(snake)));
        open_look_ = {epoch, next(snake.steps), next(world.tick)};
    }
    if (!settled || open_look_) {
        if ((open_look_ && look_waits_.spend(look_budget(lag))) || late_waits_.spend(lag.wait_ticks))
            return command::Wait{id};
        if (suspensions_.spend(lag.suspensions)) return command::Suspend{id};
    } else {
        suspensions_.refill(Ticks{interval_of(snake)});
    }
    open_look_.reset();
    looked_.reset();
    if (!current || heading_for(snake) == snake.heading) return std::nullopt;
    return Turn{id, heading_for(snake)};
}

Direction InputBuffer::heading_for(const Snake& snake) const {
    const auto turn = std::ranges::find(turn_input_.turns, next(snake.steps), &StepTurn::step);
    return turn != turn_input_.turns.end() && is_turn(snake.heading, turn->direction) ? turn->direction : snake.heading;
}

bool InputBuffer::deserves_look(const World& world, SeatId id, const LagSettings& lag) const {
    const Snake& snake = *world.snake_of(id);
    const Tick seen_locally = next(world.tick) - local_view_delay;
    if (!lag.last_look || looked_.test(static_cast<std::size_t>(heading_for(snake))) || seen_tick_ >= seen_locally)
        return false;
    const Ticks answer_time = world.tick - seen_tick_;
    if (look_waits_.left(look_budget(lag)) < answer_time.count()) return false;

    const std::optional<Tick> since = danger_since(world, id, heading_for(snake));
    if (!since || *since > seen_locally || seen_tick_ - *since >= time_to_react) return false;

    // In a trap this small, no answer could save the snake.
    const std::optional<Trap> trap = trap_around(world, id, 1);
    return !trap || trap->room > answer_time.count() / interval_of(snake);
}

}  // namespace snake
