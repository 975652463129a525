#include "client/view/paint/canvas.hpp"

#include <utf8proc.h>

namespace snake::view {
namespace {

// Takes the first character off the text.
char32_t take_glyph(std::string_view& text) {
    utf8proc_int32_t code = 0;
    const auto used = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    text.remove_prefix(used > 0 ? static_cast<std::size_t>(used) : 1);
    return used > 0 ? static_cast<char32_t>(code) : U'\uFFFD';
}

int aligned(Rect box, int width, Align align) { return box.x + ((box.width - width) * static_cast<int>(align) / 2); }

}  // namespace

Canvas::Canvas(Picture& picture, Point size, GlyphWidth glyph_width)
    : picture_{&picture},
      glyph_width_{std::move(glyph_width)},
      unit_{std::max(2, std::min(size.x / 256, size.y / 144))},
      text_scale_{std::max(1, (unit_ + 3) / 5)} {
    picture.size = size;
    picture.palette = &lcd_palette;
    picture.board.area = {};
    picture.board.dots.reset({}, {});
    picture.marks.clear();
}

int Canvas::pitch(Type type) const {
    constexpr std::array fifths{3, 4, 6, 12};
    return ((unit_ * fifths[static_cast<std::size_t>(type)]) + 2) / 5;
}

void Canvas::with_large_text(const std::function<void()>& draw) {
    const int usual = std::exchange(text_scale_, std::max(text_scale_, 2 * unit_ / 5));
    draw();
    text_scale_ = usual;
}

void Canvas::fill(Rect box, Colour colour) { picture_->marks.push_back({box, colour}); }

void Canvas::outline(Rect box, int thickness, Colour colour) {
    fill(box.cut_top(thickness), colour);
    fill(box.cut_bottom(thickness), colour);
    fill(box.cut_left(thickness), colour);
    fill(box.cut_right(thickness), colour);
}

void Canvas::panel(Rect box) {
    fill({box.x + unit_, box.bottom(), box.width, unit_}, palette().soft_ink);
    fill({box.right(), box.y + unit_, unit_, box.height}, palette().soft_ink);
    fill(box, palette().paper);
    outline(box, pitch(Type::small), palette().ink);
}

void Canvas::sprite(Point corner, const Sprite& art, int dot_pitch, Colour colour) {
    const int side = dot_pitch - (dot_pitch > 4 ? gap_of(palette(), dot_pitch) : 0);
    std::vector<Mark>& marks = picture_->marks;
    art.for_each_dot([&](Point dot) {
        const Point at = corner + (dot * dot_pitch);
        const bool joins = side == dot_pitch && dot.x > 0 && art.lit(dot.x - 1, dot.y);
        if (joins) {
            marks.back().area.width += side;
        } else {
            marks.push_back({{at.x, at.y, side, side}, colour});
        }
    });
}

int Canvas::dot_text_width(std::string_view words, Type type) const {
    int dots = -1;
    for (const char letter : words) dots += dot_glyph(letter).size().x + 1;
    return std::max(0, dots) * pitch(type);
}

void Canvas::dot_text(Rect box, std::string_view words, Type type, Colour colour, Align align) {
    const int step = pitch(type);
    Point pen{aligned(box, dot_text_width(words, type), align), box.centred({0, dot_font_height * step}).y};
    for (const char letter : words) {
        const Sprite glyph = dot_glyph(letter);
        sprite(pen, glyph, step, colour);
        pen.x += (glyph.size().x + 1) * step;
    }
}

int Canvas::text_width(std::string_view words) const {
    int width = 0;
    while (!words.empty()) width += advance(take_glyph(words));
    return width;
}

std::size_t Canvas::bytes_within(std::string_view words, int width) const {
    for (std::string_view rest = words; !rest.empty();) {
        const std::size_t fitting = words.size() - rest.size();
        width -= advance(take_glyph(rest));
        if (width < 0) return fitting;
    }
    return words.size();
}

void Canvas::text(Rect box, std::string_view words, Colour colour, Align align) {
    std::string shortened;
    if (text_width(words) > box.width) {
        shortened = std::string{words.substr(0, bytes_within(words, box.width - advance(U'…')))} + "…";
        words = shortened;
    }
    const int height = glyph_height * text_scale_;
    Point pen{aligned(box, text_width(words), align), box.centred({0, height}).y};
    while (!words.empty()) {
        const char32_t glyph = take_glyph(words);
        if (glyph > U' ') picture_->marks.push_back({{pen.x, pen.y, advance(glyph), height}, colour, glyph});
        pen.x += advance(glyph);
    }
}

std::vector<std::string> Canvas::wrap_text(std::string_view words, int width) const {
    width = std::max(width, 2 * glyph_height * text_scale_);  // so that every line takes a character
    std::vector<std::string> lines;
    while (!words.empty()) {
        const std::string_view paragraph = words.substr(0, words.find('\n'));
        std::size_t end = bytes_within(paragraph, width);
        if (const std::size_t space = paragraph.rfind(' ', end); end < paragraph.size() && space <= end) end = space;
        lines.emplace_back(words.substr(0, end));
        words.remove_prefix(end);
        if (words.starts_with(' ') || words.starts_with('\n')) words.remove_prefix(1);
    }
    return lines;
}

std::string_view Canvas::tail_of(std::string_view words, int width) const {
    for (int excess = text_width(words) - width; excess > 0 && !words.empty();) excess -= advance(take_glyph(words));
    return words;
}

}  // namespace snake::view
