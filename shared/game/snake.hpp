// A snake, and the movement code that the server, the replicas and prediction all share.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "shared/base/capped.hpp"
#include "shared/game/board.hpp"
#include "shared/game/pickup.hpp"

namespace snake {

inline constexpr int shortest_interval = 3;

enum class SnakeState : std::uint8_t { starting, moving, suspended };
constexpr SnakeState last_of(SnakeState /*any*/) { return SnakeState::suspended; }

// How a snake moves and scores. The rules work these out and deltas carry them, so `apply` needs no formula.
struct Pace {
    std::uint8_t interval = 0;  // ticks from one step to the next
    bool tron = false;          // the tail stays put, and a step onto an empty cell scores 1

    bool operator==(const Pace&) const = default;
    void save(auto& archive) const { archive(static_cast<std::uint8_t>((interval * 2) + (tron ? 1 : 0))); }
    void load(auto& archive) {
        std::uint8_t packed = 0;
        archive(packed);
        interval = packed / 2;
        tron = packed % 2 == 1;
    }
};

struct Snake {
    Cell head;
    Cell tail;  // the board links each cell to the next one toward the head
    Direction heading = Direction::right;
    SnakeState state = SnakeState::starting;
    Pace pace;
    bool has_turned = false;
    std::optional<Direction> tail_moved;  // the way the tail went in the last step, for drawing it slide
    std::uint32_t length = 0;
    std::uint32_t target_length = 0;
    std::uint32_t eaten = 0;
    std::uint32_t stops = 0;  // suspensions and pauses in this life
    Step steps;
    Tick stepped_at;
    Tick due_at;      // the next step, which for a starting snake is the end of its countdown
    Tick fed_at;      // the last meal
    Tick starves_at;  // on its return from a suspension, this moves later by the time that it stood still
    Tick stopped_at;
    Ticks grace{};  // the suspension that it may still spend, as of `stopped_at`

    // Those still to come, those that act, and those that have ended since its last step.
    std::vector<Effect> effects{};

    bool operator==(const Snake&) const = default;
    void serialize(auto& archive) {
        archive(head, tail, heading, state, pace, has_turned, tail_moved, length, target_length, eaten, stops, steps,
                stepped_at, due_at, fed_at, starves_at, stopped_at, grace, capped<max_effects>(effects));
    }
};

inline int level_of(const Snake& snake) { return 1 + static_cast<int>(snake.eaten / 5); }

// The ticks from its last step to its next: its pace, under the effects of that moment.
inline int interval_of(const Snake& snake) {
    if (snake.effects.empty()) return snake.pace.interval;
    return interval_under(snake.effects, snake.pace.interval, snake.stepped_at);
}

// Puts on it the effect of a pickup that was taken at `now`, or extends one of that kind.
void add_effect(Snake& snake, PickupKind kind, Tick now, Ticks duration);

inline bool is_due(const Snake& snake, Tick tick) {
    return snake.state != SnakeState::suspended && snake.due_at <= tick;
}

// The cells that leave the tail in the snake's next step: one, and up to 10 more while it is over its target.
inline std::uint32_t cells_leaving(const Snake& snake, bool eating) {
    constexpr std::uint32_t most = 11;
    if (eating || snake.pace.tron || snake.length < snake.target_length) return 0;
    return std::min(most, snake.length - snake.target_length + 1);
}

// Moves the head one cell along the heading. The board's tiles are the caller's to update.
inline void step_head(Snake& snake, const Board& board, Tick tick) {
    snake.head = board.neighbour(snake.head, snake.heading);
    snake.state = SnakeState::moving;
    snake.steps = next(snake.steps);
    snake.stepped_at = tick;
    std::erase_if(snake.effects, [&](const Effect& effect) { return effect.until < tick; });
    snake.due_at = tick + Ticks{interval_of(snake)};
    ++snake.length;
}

// Calls `visit(cell)` for the first `count` cells of the snake, starting at the tail.
void walk_from_tail(const Board& board, const Snake& snake, std::uint32_t count, auto&& visit) {
    for (Cell cell = snake.tail; count > 0; --count) {
        const Cell onward = board.neighbour(cell, board.at(cell).toward_head);
        visit(cell);
        cell = onward;
    }
}

// Head first.
inline std::vector<Cell> body_of(const Board& board, const Snake& snake) {
    std::vector<Cell> body(snake.length);
    auto place = body.rbegin();
    walk_from_tail(board, snake, snake.length, [&](Cell cell) { *place++ = cell; });
    return body;
}

}  // namespace snake
