// Puts dots of the board, which wraps at its edges, into the buffer that the camera sees.
#pragma once

#include "client/view/paint/picture.hpp"
#include "client/view/paint/sprites.hpp"
#include "shared/game/board.hpp"

namespace snake::view {

inline constexpr int dots_per_cell = 4;

// The middle of the three-dot band that runs through a cell.
constexpr Point centre_of(Cell cell) { return {(cell.x * dots_per_cell) + 1, (cell.y * dots_per_cell) + 1}; }

inline Point dots_of(const Board& board) { return Point{board.width(), board.height()} * dots_per_cell; }

// The dots of the wall and all inside it. The lane outside is used only by snakes that have taken a portal.
constexpr Point arena_of(Point board) { return board - (Point{1, 1} * (2 * Board::ring * dots_per_cell)); }

constexpr Point dot_towards(Direction direction) {
    return std::array<Point, 4>{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}[static_cast<std::size_t>(direction)];
}

constexpr Point across(Point along) { return {-along.y, along.x}; }

// One dot's worth of the way from a cell to its neighbour, also across the board's edge.
constexpr Point way_between(Cell from, Cell to) {
    const auto step = [](int gap) { return gap > 1 || gap < -1 ? -std::clamp(gap, -1, 1) : gap; };
    return {step(to.x - from.x), step(to.y - from.y)};
}

// A number for a dot, to seed its flicker with.
constexpr std::uint64_t name_of_dot(Point dot) {
    return (std::uint64_t{static_cast<std::uint32_t>(dot.x)} << 32U) + static_cast<std::uint32_t>(dot.y);
}

class Plotter {
public:
    // `origin` is the board's dot that falls on the buffer's first.
    Plotter(Dots& dots, const Board& board, Point origin, const Palette& palette)
        : dots_{&dots}, board_{dots_of(board)}, origin_{origin}, palette_{&palette} {}

    [[nodiscard]] const Palette& palette() const { return *palette_; }

    // A board dot's place in the buffer, which may lie past its right or bottom edge.
    [[nodiscard]] Point place_of(Point dot) const {
        return {fold(dot.x - origin_.x, board_.x), fold(dot.y - origin_.y, board_.y)};
    }

    // False if nothing within two cells of this one can be seen.
    [[nodiscard]] bool near(Cell cell) const {
        constexpr int margin = 2 * dots_per_cell;
        const Point place = place_of(centre_of(cell) + Point{margin, margin});
        return place.x < dots_->size().x + (2 * margin) && place.y < dots_->size().y + (2 * margin);
    }

    void put(Point dot, Colour colour) {
        if (Colour* seen = find(dot)) *seen = colour;
    }
    void blend(Point dot, Colour colour, float share) {
        if (Colour* seen = find(dot)) *seen = mix(*seen, colour, share);
    }
    void stamp(Point corner, const Sprite& sprite, Colour colour) {
        sprite.for_each_dot([&](Point dot) { put(corner + dot, colour); });
    }

private:
    static int fold(int value, int size) { return value >= 0 && value < size ? value : wrap(value, size); }

    Colour* find(Point dot) {
        const Point place = place_of(dot);
        return place.x < dots_->size().x && place.y < dots_->size().y ? &dots_->at(place) : nullptr;
    }

    Dots* dots_;
    Point board_;
    Point origin_;
    const Palette* palette_;
};

// Calls `visit(dot)` for the three by three dots around one.
void for_each_around(Point centre, auto&& visit) {
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) visit(centre + Point{x, y});
    }
}

}  // namespace snake::view
