// One frame as plain data: a buffer of dots with marks on top. The window shows it in two draw calls, and skips a
// picture that equals the last.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "client/view/paint/geometry.hpp"
#include "client/view/paint/palette.hpp"

namespace snake::view {

class Dots {
public:
    void reset(Point size, Colour colour) {
        size_ = size;
        colours_.assign(index({0, size.y}), colour);
    }

    [[nodiscard]] Point size() const { return size_; }
    [[nodiscard]] Colour at(Point dot) const { return colours_[index(dot)]; }
    Colour& at(Point dot) { return colours_[index(dot)]; }
    [[nodiscard]] std::span<const Colour> colours() const { return colours_; }

    bool operator==(const Dots& other) const {
        return size_ == other.size_ &&
               (colours_.empty() || std::memcmp(colours_.data(), other.colours_.data(), colours().size_bytes()) == 0);
    }

private:
    [[nodiscard]] std::size_t index(Point dot) const {
        const int place = (dot.y * size_.x) + dot.x;
        return static_cast<std::size_t>(place);
    }

    Point size_;
    std::vector<Colour> colours_;
};

struct DotLayer {
    Dots dots;
    Rect area;      // in pixels; empty on a screen without a board
    Point scroll;   // the pixels of the first dot that lie outside the area
    int pitch = 1;  // pixels from one dot to the next

    bool operator==(const DotLayer&) const = default;
};

// Unifont's own height. Text is drawn at whole multiples of it.
inline constexpr int glyph_height = 16;

// A filled box, or a character of Unifont that is as high as the box.
struct Mark {
    Rect area;
    Colour colour;
    char32_t glyph = 0;

    bool operator==(const Mark&) const = default;
};

struct Picture {
    Point size;
    const Palette* palette = &lcd_palette;
    DotLayer board;
    std::vector<Mark> marks;  // back to front

    bool operator==(const Picture&) const = default;
};

// The pixels left unlit after each dot.
constexpr int gap_of(const Palette& palette, int pitch) {
    return palette.gaps && pitch >= 3 ? std::max(1, pitch / 5) : 0;
}

}  // namespace snake::view
