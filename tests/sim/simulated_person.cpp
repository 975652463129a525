#include "tests/sim/simulated_person.hpp"

#include <algorithm>
#include <utility>

namespace snake {

std::optional<Direction> SimulatedPerson::act(const Frame& frame, Time now) {
    const auto own = std::ranges::find(frame.snakes, frame.own, &DrawnSnake::seat);
    if (own != frame.snakes.end() && own->state == SnakeState::moving) think(*frame.world, *own, now);
    if (keys_.empty() || keys_.front().at > now) return std::nullopt;
    const Direction key = keys_.front().direction;
    keys_.pop_front();
    return key;
}

// Follows the snake through the steps that no new key can reach, and plans the first that one can.
void SimulatedPerson::think(const World& world, const DrawnSnake& own, Time now) {
    constexpr Duration least_margin = std::chrono::milliseconds{20};  // of a key before its step
    constexpr Duration most_margin = std::chrono::milliseconds{55};
    Snake snake = *world.snake_of(own.seat);
    const auto interval = std::chrono::round<Duration>(Ticks{interval_of(snake)});
    const Strength strength =
        has_effect(snake.effects, PickupKind::static_noise, world.tick) ? Strength::easy : strength_;
    const auto plan = [&] { return bot_.choose(world, own.seat, snake, strength, rng_, path_); };
    path_.assign(own.path.begin(), own.path.begin() + std::min<std::ptrdiff_t>(4, std::ssize(own.path)));
    snake.head = own.path[0];
    snake.heading = *std::ranges::find(all_directions, snake.head,
                                       [&](Direction way) { return world.board.neighbour(own.path[1], way); });

    auto key = keys_.begin();
    Direction turn = own.eyes;
    Time step_at = now + std::chrono::round<Duration>((1 - own.head_fill) * interval);
    for (; step_at < now + reaction_time_ + least_margin; step_at += interval) {
        while (!is_turn(snake.heading, turn) && key != keys_.end() && key->at < step_at) turn = key++->direction;
        const Direction heading = is_turn(snake.heading, turn) ? turn : snake.heading;
        const Cell ahead = world.board.neighbour(snake.head, heading);
        const Tile tile = world.board.at(ahead);
        if (tile.thing == Thing::snake && tile.owner != own.seat.value) {
            // It is too late to dodge, but a person tries all the same.
            if (std::exchange(feared_, ahead) != ahead) keys_.push_back({now + reaction_time_, plan()});
            return;
        }
        turn = snake.heading = heading;
        snake.head = ahead;
        path_.push_back(ahead);
    }
    feared_.reset();
    if (step_at > now + reaction_time_ + most_margin || step_at < planned_step_at_ + (interval / 2)) return;
    planned_step_at_ = step_at;
    if (const Direction wanted = plan(); wanted != snake.heading) keys_.push_back({now + reaction_time_, wanted});
}

}  // namespace snake
