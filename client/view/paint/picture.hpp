// One frame as plain data: a buffer of dots with marks on top. The window and the page each know how to show
// one, and skip a picture that equals the last.
#pragma once

#include <cstring>
#include <span>
#include <string>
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

// Unifont's own height in pixels. Text is sharpest at whole multiples of it.
inline constexpr int glyph_height = 16;

// A filled box, or a line of text as high as the box and condensed to its width. The text is in the order typed:
// whoever draws it must shape it and order it by Unicode's bidirectional algorithm.
struct Mark {
    Rect area;
    Colour colour;
    std::string text{};

    bool operator==(const Mark&) const = default;
};

struct Picture {
    Point size;
    const Palette* palette = &lcd_palette;
    DotLayer board;
    std::vector<Mark> marks;  // back to front
    std::string transcript;   // all that it says in either font, a line for each piece, for readers that cannot see

    bool operator==(const Picture&) const = default;
};

// Strikes all its text again one of the font's pixels to the right, since thin strokes vanish across a room.
inline void embolden(Picture& picture) {
    std::vector<Mark> marks;
    marks.reserve(2 * picture.marks.size());
    for (Mark& mark : picture.marks) {
        if (!mark.text.empty()) {
            marks.push_back(mark);
            mark.area.x += mark.area.height / glyph_height;
        }
        marks.push_back(std::move(mark));
    }
    picture.marks = std::move(marks);
}

// The pixels left unlit after each dot.
constexpr int gap_of(const Palette& palette, int pitch) {
    return palette.gaps && pitch >= 3 ? std::max(1, pitch / 5) : 0;
}

// How opaque those gaps are. Full gaps would wash small dots out.
constexpr float gap_opacity(int pitch) { return pitch > 4 ? 1 : static_cast<float>(pitch * pitch) / 25; }

}  // namespace snake::view
