// Draws boxes, sprites and both fonts into a Picture, and notes where the pointer can act.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "client/view/paint/picture.hpp"
#include "client/view/paint/sprites.hpp"

namespace snake::view {

// The width of a line of text in pixels, when it is `glyph_height` high.
using TextWidth = std::function<int(std::string_view)>;

// What a picture is shown on.
struct Surface {
    Point size;
    TextWidth text_width;
    float density = 1;   // pixels to a CSS pixel, which is one pixel at 96 dpi
    bool touch = false;  // so targets must suit a thumb
    float zoom = 1;      // a browser's, which `density` includes
};

// The layouts need this many CSS pixels each way.
inline constexpr int smallest_side = 320;

enum class Align : std::uint8_t { left, centre, right };

// Sizes of the dot font.
enum class Type : std::uint8_t { small, medium, large, huge };

// A row or a button as a screen reader presents it.
struct Spoken {
    enum class Kind : std::uint8_t { button, row, chosen_row };

    std::string name;  // with its value
    std::string hint{};
    Kind kind = Kind::button;

    bool operator==(const Spoken&) const = default;
};

struct Hotspot {
    Rect area;
    std::function<void(Point)> click;
    std::function<void()> hover{};
    std::string label{};     // as shown, so that tests can find it
    bool immediate = false;  // it acts when a finger lands, not when it lifts
    bool draggable = false;  // it then acts again wherever that finger or a held pointer goes
    std::optional<Spoken> spoken{};
};

class Canvas {
public:
    // Clears the picture, keeping its memory.
    Canvas(Picture& picture, Surface surface);

    [[nodiscard]] Picture& picture() { return *picture_; }
    [[nodiscard]] const Palette& palette() const { return *picture_->palette; }
    [[nodiscard]] Rect area() const { return {0, 0, picture_->size.x, picture_->size.y}; }

    // The measure of all layout. A window of 16:9 is 256 by 144 of these, but one is never under 3 CSS pixels.
    [[nodiscard]] int unit() const { return unit_; }
    [[nodiscard]] int line_height() const { return text_height_ * 5 / 4; }

    [[nodiscard]] int table_row_height() const { return line_height() * 11 / 10; }

    // Of a menu's row or a button.
    [[nodiscard]] int row_height() const;
    [[nodiscard]] bool upright() const { return surface_.size.y > surface_.size.x; }
    [[nodiscard]] const Surface& surface() const { return surface_; }
    [[nodiscard]] int pitch(Type type) const;

    void fill(Rect box, Colour colour);
    void outline(Rect box, int thickness, Colour colour);

    // A framed box of paper with a shadow.
    void panel(Rect box);
    void sprite(Point corner, const Sprite& art, int dot_pitch, Colour colour);

    // Text is centred in its box's height. To fit the width, the dot font shrinks and Unifont is cut short.
    void dot_text(Rect box, std::string_view words, Type type, Colour colour, Align align = Align::left);
    void text(Rect box, std::string_view words, Colour colour, Align align = Align::left);
    [[nodiscard]] int dot_text_width(std::string_view words, Type type) const;
    [[nodiscard]] int text_width(std::string_view words) const;

    // Breaks at line ends, at spaces where it can, and within a word where it must.
    [[nodiscard]] std::vector<std::string> wrap_text(std::string_view words, int width) const;

    // Wraps the text, and takes its room off the top of `area`. Lines that do not fit are left out.
    void paragraph(Rect& area, std::string_view words, Colour colour, Align align = Align::left);
    [[nodiscard]] int paragraph_height(std::string_view words, int width) const;

    void button(Rect box, const std::string& label, std::function<void()> press);
    [[nodiscard]] int button_width(std::string_view label) const { return text_width(label) + (3 * text_height_ / 2); }

    // The end of the text that fits, for a line being typed.
    [[nodiscard]] std::string_view tail_of(std::string_view words, int width) const;

    // Within `draw`, Unifont is as large as a row of a menu allows.
    void with_large_text(const std::function<void()>& draw) { with_text_height(2 * unit_ / 5 * glyph_height, draw); }

    // Likewise, as large as is sharp within `most` pixels, and never smaller than it is.
    void with_text_height(int most, const std::function<void()>& draw);

    void add(Hotspot hotspot) { hotspots_.push_back(std::move(hotspot)); }
    std::vector<Hotspot> take_hotspots() { return std::exchange(hotspots_, {}); }

private:
    [[nodiscard]] std::size_t bytes_within(std::string_view words, int width) const;

    Picture* picture_;
    Surface surface_;
    int unit_;
    int text_height_;
    std::vector<Hotspot> hotspots_;
};

}  // namespace snake::view
