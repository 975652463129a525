#include "server/core/input_buffer.hpp"

namespace snake {
namespace {

constexpr Ticks refill_per_wait{ticks_per_second / 2};

}  // namespace

void InputBuffer::receive(const TurnInput& turn_input) {
    const Step settled =
        turn_input.epoch == turn_input_.epoch ? std::max(turn_input.settled, turn_input_.settled) : turn_input.settled;
    turn_input_ = turn_input;
    turn_input_.settled = settled;
}

void InputBuffer::reset() {
    turn_input_.epoch = {};
    turn_input_.turns.clear();
}

std::optional<Command> InputBuffer::command_for(SeatId id, std::uint32_t life, const Snake& snake, Tick tick,
                                                const LagSettings& lag) {
    if (life != life_) {
        life_ = life;
        debt_ = {};
        suspensions_ = 0;
    }
    debt_ = std::max(Ticks{0}, debt_ - Ticks{1});
    const bool current = turn_input_.epoch == InputEpoch{life, snake.stops};

    if (snake.state == SnakeState::suspended) {
        debt_ = {};
        if (current) return command::Resume{id};  // its client has seen the suspension
        return std::nullopt;
    }
    if (!is_due(snake, tick)) return std::nullopt;
    if (current && turn_input_.settled > snake.steps) return turn_for(id, snake);

    if (debt_ + refill_per_wait <= lag.wait_ticks * refill_per_wait) {
        debt_ += refill_per_wait;
        return command::Wait{id};
    }
    if (suspensions_ < lag.suspensions) {
        ++suspensions_;
        return command::Suspend{id};
    }
    return current ? turn_for(id, snake) : std::nullopt;
}

std::optional<Command> InputBuffer::turn_for(SeatId id, const Snake& snake) const {
    const auto turn = std::ranges::find(turn_input_.turns, next(snake.steps), &StepTurn::step);
    if (turn == turn_input_.turns.end() || !is_turn(snake.heading, turn->direction)) return std::nullopt;
    return Turn{id, turn->direction};
}

}  // namespace snake
