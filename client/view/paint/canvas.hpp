// Draws boxes, sprites and both fonts into a Picture, and notes where the pointer can act.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "client/view/paint/dot_font.hpp"
#include "client/view/paint/picture.hpp"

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

// True if the text has a Hebrew or an Arabic letter.
bool has_right_to_left(std::string_view text);

// The layouts need this many CSS pixels each way.
inline constexpr int smallest_side = 320;

enum class Align : std::uint8_t { left, centre, right };

// What a paragraph does about a word wider than a line. One too wide at any size is split.
enum class LongWord : std::uint8_t { split, shrink };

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
    // Where an x of the layout is drawn: at `shift` plus x, or minus x if mirrored.
    struct Placement {
        bool mirrored = false;
        int shift = 0;
    };

public:
    // Puts the placement back when it ends.
    class [[nodiscard]] Mirroring {
    public:
        Mirroring(Canvas& canvas, Rect box, bool mirrored);
        Mirroring(const Mirroring&) = delete;
        Mirroring& operator=(const Mirroring&) = delete;
        ~Mirroring() { canvas_->placement_ = before_; }

    private:
        Canvas* canvas_;
        Placement before_;
    };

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

    // For a language that runs from the right, `as_read` mirrors the layout within the box: what is cut from the left
    // lies at the right. Letters and sprites keep their shape. `as_drawn` undoes that, for a board or a picture.
    void read_from_the_right(bool from_the_right) { from_the_right_ = from_the_right; }
    Mirroring as_read(Rect box) { return {*this, box, from_the_right_}; }
    Mirroring as_drawn(Rect box) { return {*this, box, false}; }

    void fill(Rect box, Colour colour);
    void outline(Rect box, int thickness, Colour colour);

    // A framed box of paper with a shadow.
    void panel(Rect box);
    void sprite(Point corner, const Sprite& art, int dot_pitch, Colour colour);

    // Text is centred in its box's height. To fit, it wraps, shrinks and is condensed, and only then is cut short.
    // Unifont stands in for dots that would be too small, or for letters that they lack.
    void dot_text(Rect box, std::string_view words, Type type, Colour colour, Align align = Align::left);
    void text(Rect box, std::string_view words, Colour colour, Align align = Align::left);
    [[nodiscard]] int dot_text_width(std::string_view words, Type type) const;
    [[nodiscard]] int text_width(std::string_view words) const;

    // Wraps the text, and takes its room off the top of `area`. It too shrinks before it loses a line.
    void paragraph(Rect& area, std::string_view words, Colour colour, Align align = Align::left,
                   LongWord long_word = LongWord::split);
    [[nodiscard]] int paragraph_height(std::string_view words, int width) const;

    void button(Rect box, const std::string& label, std::function<void()> press);
    [[nodiscard]] int button_width(std::string_view label) const { return text_width(label) + (3 * text_height_ / 2); }

    // The end of the text that fits, for a line being typed.
    [[nodiscard]] std::string_view tail_of(std::string_view words, int width) const;

    // Within `draw`, Unifont is as large as a row of a menu allows.
    void with_large_text(const std::function<void()>& draw) { with_text_height(2 * unit_ / 5 * glyph_height, draw); }

    // Likewise, as large as is sharp within `most` pixels, and never smaller than it is.
    void with_text_height(int most, const std::function<void()>& draw);

    void add(Hotspot hotspot) {
        hotspot.area = placed(hotspot.area);
        hotspots_.push_back(std::move(hotspot));
    }
    std::vector<Hotspot> take_hotspots() { return std::exchange(hotspots_, {}); }

    // All the texts that have not been shown whole, a line for each.
    [[nodiscard]] const std::string& cut_text() const { return cut_text_; }

private:
    enum class Fit : std::uint8_t { label, lines, whole_words };

    struct Typeset {
        int measure;     // the width that a line may have, at the font's own size
        int height = 0;  // of the letters
        std::vector<std::string> lines{};
        bool splits_word = false;
        bool fits = false;
    };

    [[nodiscard]] Rect placed(Rect box) const;
    [[nodiscard]] int stand_in_height(Type type) const;
    [[nodiscard]] std::size_t bytes_within(std::string_view words, int measure) const;
    [[nodiscard]] Typeset wrap_text(std::string_view words, int measure) const;
    [[nodiscard]] Typeset typeset(std::string_view words, Rect box, int height, Fit fit) const;
    void put_lines(Rect box, const Typeset& set, Colour colour, Align align);
    std::string put_label(Rect box, std::string_view words, int height, Colour colour, Align align);

    Picture* picture_;
    Surface surface_;
    int unit_;
    int text_height_;
    bool from_the_right_ = false;
    Placement placement_;
    std::string cut_text_;
    std::vector<Hotspot> hotspots_;
};

}  // namespace snake::view
