// The game's small value types. Each is distinct, so a step cannot be passed where a tick belongs.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string_view>

#include "shared/base/time.hpp"

namespace snake {

// A room's clock: the number of ticks it has played.
struct Tick {
    std::uint32_t value = 0;

    auto operator<=>(const Tick&) const = default;
    void serialize(auto& archive) { archive(value); }
};

constexpr Tick operator+(Tick tick, Ticks ticks) { return {tick.value + static_cast<std::uint32_t>(ticks.count())}; }
constexpr Tick operator-(Tick tick, Ticks ticks) { return tick + -ticks; }
constexpr Ticks operator-(Tick later, Tick earlier) { return Ticks{std::int64_t{later.value} - earlier.value}; }
constexpr Tick next(Tick tick) { return {tick.value + 1}; }

// A snake's moves are numbered from 1 within its life.
struct Step {
    std::uint32_t value = 0;

    auto operator<=>(const Step&) const = default;
    void serialize(auto& archive) { archive(value); }
};

constexpr Step next(Step step) { return {step.value + 1}; }
constexpr std::int64_t operator-(Step later, Step earlier) { return std::int64_t{later.value} - earlier.value; }

struct SeatId {
    std::uint16_t value = 0;

    auto operator<=>(const SeatId&) const = default;
    void serialize(auto& archive) { archive(value); }
};

// The origin is top left.
struct Cell {
    std::uint16_t x = 0;
    std::uint16_t y = 0;

    auto operator<=>(const Cell&) const = default;
    void serialize(auto& archive) { archive(x, y); }
};

constexpr Cell cell_at(int x, int y) { return {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)}; }

// As a snake goes, on a board with no walls and no wrapping.
constexpr int steps_between(Cell one, Cell other) {
    return (one.x < other.x ? other.x - one.x : one.x - other.x) +
           (one.y < other.y ? other.y - one.y : one.y - other.y);
}

struct Offset {
    int x = 0;
    int y = 0;
};

// Every enum that is serialised has a `last_of`, by which the archive refuses values outside it.
enum class Direction : std::uint8_t { up, right, down, left };
constexpr Direction last_of(Direction /*any*/) { return Direction::left; }

inline constexpr std::array all_directions{Direction::up, Direction::right, Direction::down, Direction::left};

constexpr Direction clockwise(Direction direction) {
    return all_directions[(static_cast<unsigned>(direction) + 1) % 4];
}
constexpr Direction opposite(Direction direction) { return clockwise(clockwise(direction)); }
constexpr Direction anticlockwise(Direction direction) { return opposite(clockwise(direction)); }

// The ways that a snake can go on: straight, right and left.
constexpr std::array<Direction, 3> ways_on(Direction heading) {
    return {heading, clockwise(heading), anticlockwise(heading)};
}

constexpr Offset offset_of(Direction direction) {
    return std::array<Offset, 4>{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}[static_cast<unsigned>(direction)];
}

// False for a repeat of the heading and for a reversal.
constexpr bool is_turn(Direction heading, Direction wanted) { return wanted != heading && wanted != opposite(heading); }

constexpr std::string_view name_of(Direction direction) {
    return std::array{"up", "right", "down", "left"}[static_cast<unsigned>(direction)];
}

}  // namespace snake
