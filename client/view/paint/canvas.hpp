// Draws boxes, sprites and both fonts into a Picture, and notes where the pointer can act.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "client/view/paint/picture.hpp"
#include "client/view/paint/sprites.hpp"

namespace snake::view {

// How far a character of Unifont advances, in pixels at its own size.
using GlyphWidth = std::function<int(char32_t)>;

enum class Align : std::uint8_t { left, centre, right };

// Sizes of the dot font.
enum class Type : std::uint8_t { small, medium, large, huge };

struct Hotspot {
    Rect area;
    std::function<void(Point)> click;
    std::function<void()> hover{};
};

class Canvas {
public:
    // Clears the picture, keeping its memory.
    Canvas(Picture& picture, Point size, GlyphWidth glyph_width);

    [[nodiscard]] Picture& picture() { return *picture_; }
    [[nodiscard]] const Palette& palette() const { return *picture_->palette; }
    [[nodiscard]] Rect area() const { return {0, 0, picture_->size.x, picture_->size.y}; }

    // The measure of all layout: a window is at least 256 by 144 of these.
    [[nodiscard]] int unit() const { return unit_; }
    [[nodiscard]] int line_height() const { return (glyph_height + 4) * text_scale_; }
    [[nodiscard]] int pitch(Type type) const;

    void fill(Rect box, Colour colour);
    void outline(Rect box, int thickness, Colour colour);

    // A framed box of paper with a shadow.
    void panel(Rect box);
    void sprite(Point corner, const Sprite& art, int dot_pitch, Colour colour);

    // Text is centred in its box's height. Unifont is cut short with an ellipsis to fit the width.
    void dot_text(Rect box, std::string_view words, Type type, Colour colour, Align align = Align::left);
    void text(Rect box, std::string_view words, Colour colour, Align align = Align::left);
    [[nodiscard]] int dot_text_width(std::string_view words, Type type) const;
    [[nodiscard]] int text_width(std::string_view words) const;

    // Breaks at line ends, at spaces where it can, and within a word where it must.
    [[nodiscard]] std::vector<std::string> wrap_text(std::string_view words, int width) const;

    // The end of the text that fits, for a line being typed.
    [[nodiscard]] std::string_view tail_of(std::string_view words, int width) const;

    // Within `draw`, Unifont is as large as a row of a menu allows.
    void with_large_text(const std::function<void()>& draw);

    void add(Hotspot hotspot) { hotspots_.push_back(std::move(hotspot)); }
    std::vector<Hotspot> take_hotspots() { return std::exchange(hotspots_, {}); }

private:
    [[nodiscard]] int advance(char32_t glyph) const { return glyph_width_(glyph) * text_scale_; }
    [[nodiscard]] std::size_t bytes_within(std::string_view words, int width) const;

    Picture* picture_;
    GlyphWidth glyph_width_;
    int unit_;
    int text_scale_;
    std::vector<Hotspot> hotspots_;
};

}  // namespace snake::view
