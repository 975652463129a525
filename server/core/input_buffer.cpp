#include "server/core/input_buffer.hpp"

namespace snake {
namespace {

constexpr Ticks refill_per_wait{ticks_per_second / 2};

}  // namespace

void Gate::steer(const Steering& steering) {
    const Step settled =
        steering.stint == steering_.stint ? std::max(steering.settled, steering_.settled) : steering.settled;
    steering_ = steering;
    steering_.settled = settled;
}

void Gate::forget_steering() {
    steering_.stint = {};
    steering_.turns.clear();
}

std::optional<Command> Gate::judge(SeatId id, std::uint32_t life, const Snake& snake, Tick tick,
                                   const LagSettings& lag) {
    if (life != life_) {
        life_ = life;
        debt_ = {};
        suspensions_ = 0;
    }
    debt_ = std::max(Ticks{0}, debt_ - Ticks{1});
    const bool current = steering_.stint == Stint{life, snake.stops};

    if (snake.state == SnakeState::suspended) {
        debt_ = {};
        if (current) return command::Resume{id};  // its client has seen the suspension
        return std::nullopt;
    }
    if (!is_due(snake, tick)) return std::nullopt;
    if (current && steering_.settled > snake.steps) return turn_for(id, snake);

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

std::optional<Command> Gate::turn_for(SeatId id, const Snake& snake) const {
    const auto turn = std::ranges::find(steering_.turns, next(snake.steps), &StepTurn::step);
    if (turn == steering_.turns.end() || !is_turn(snake.heading, turn->direction)) return std::nullopt;
    return Turn{id, turn->direction};
}

}  // namespace snake
