// Points and rectangles, in pixels or in dots.
#pragma once

#include <algorithm>

namespace snake::view {

struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

constexpr Point operator+(Point one, Point other) { return {one.x + other.x, one.y + other.y}; }
constexpr Point operator-(Point one, Point other) { return {one.x - other.x, one.y - other.y}; }
constexpr Point operator*(Point point, int factor) { return {point.x * factor, point.y * factor}; }
constexpr Point transposed(Point point) { return {point.y, point.x}; }

// The remainder that is never negative.
constexpr int wrap(int value, int size) { return ((value % size) + size) % size; }

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr int right() const { return x + width; }
    [[nodiscard]] constexpr int bottom() const { return y + height; }
    [[nodiscard]] constexpr Point corner() const { return {x, y}; }
    [[nodiscard]] constexpr Point size() const { return {width, height}; }
    [[nodiscard]] constexpr Point centre() const { return {x + (width / 2), y + (height / 2)}; }
    [[nodiscard]] constexpr bool contains(Point at) const {
        return at.x >= x && at.y >= y && at.x < right() && at.y < bottom();
    }
    [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
    [[nodiscard]] constexpr Rect inset(int across, int down) const {
        return {x + across, y + down, width - (2 * across), height - (2 * down)};
    }
    [[nodiscard]] constexpr Rect centred(Point inner) const {
        return {x + ((width - inner.x) / 2), y + ((height - inner.y) / 2), inner.x, inner.y};
    }

    // Each takes a strip off one side and returns it. Screens are laid out by cutting.
    constexpr Rect cut_top(int strip) {
        strip = std::min(strip, height);
        y += strip;
        height -= strip;
        return {x, y - strip, width, strip};
    }
    constexpr Rect cut_bottom(int strip) {
        strip = std::min(strip, height);
        height -= strip;
        return {x, bottom(), width, strip};
    }
    constexpr Rect cut_left(int strip) {
        strip = std::min(strip, width);
        x += strip;
        width -= strip;
        return {x - strip, y, strip, height};
    }
    constexpr Rect cut_right(int strip) {
        strip = std::min(strip, width);
        width -= strip;
        return {right(), y, strip, height};
    }

    bool operator==(const Rect&) const = default;
};

constexpr Rect centred_on(Point centre, Point size) { return Rect{centre.x, centre.y, 0, 0}.centred(size); }

}  // namespace snake::view
