#include "client/view/paint/canvas.hpp"

#include <cmath>

#include "shared/base/text.hpp"

namespace snake::view {
namespace {

int aligned(Rect box, int width, Align align) { return box.x + ((box.width - width) * static_cast<int>(align) / 2); }

int rounded(float value) { return static_cast<int>(std::lround(value)); }

int unit_that_fills(Point size) { return std::min(size.x / 256, size.y / 144); }

// A small window on a dense screen is laid out as if the screen were coarser. Zoom enlarges a layout that has grown
// with its window too, for as long as it fits.
Surface fitted(Surface surface) {
    const float zoomed = surface.zoom * static_cast<float>(unit_that_fills(surface.size)) / 3;
    if (surface.zoom > 1) surface.density = std::max(surface.density, zoomed);
    const auto side = static_cast<float>(std::min(surface.size.x, surface.size.y));
    const float most = surface.zoom > 1 ? side / smallest_side : std::floor(side / smallest_side);
    if (!surface.touch) surface.density = std::min(surface.density, most);
    surface.density = std::max(surface.density, 1.0F);
    return surface;
}

// In steps of half the font's height, so that a fractional density neither shrinks nor swells it much.
int text_height_for(float density, int unit) {
    const int least = static_cast<int>((2 * density) + 0.4F) * glyph_height / 2;
    return std::max(least, (unit + 3) / 5 * glyph_height);
}

// True if an `isolate` begins in the line and does not end there.
bool leaves_isolate_open(std::string_view line) {
    const std::size_t begin = line.rfind(isolate_begin);
    return begin != std::string_view::npos && line.find(isolate_end, begin) == std::string_view::npos;
}

}  // namespace

Canvas::Canvas(Picture& picture, Surface surface)
    : picture_{&picture},
      surface_{fitted(std::move(surface))},
      unit_{std::max(rounded(3 * surface_.density), unit_that_fills(surface_.size))},
      text_height_{text_height_for(surface_.density, unit_)} {
    picture.size = surface_.size;
    picture.palette = &lcd_palette;
    picture.board.area = {};
    picture.board.dots.reset({}, {});
    picture.marks.clear();
    picture.transcript.clear();
}

int Canvas::pitch(Type type) const {
    constexpr std::array fifths{3, 4, 6, 12};
    return ((unit_ * fifths[static_cast<std::size_t>(type)]) + 2) / 5;
}

int Canvas::row_height() const {
    constexpr float thumb = 44;
    return std::max({8 * unit_, line_height() + (2 * unit_), surface_.touch ? rounded(thumb * surface_.density) : 0});
}

void Canvas::with_text_height(int most, const std::function<void()>& draw) {
    const int usual = std::exchange(text_height_, std::max(text_height_, most / glyph_height * glyph_height));
    draw();
    text_height_ = usual;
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
    const int side = dot_pitch - (dot_pitch > rounded(4 * surface_.density) ? gap_of(palette(), dot_pitch) : 0);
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
    if (words.empty()) return;
    picture_->transcript.append(words) += '\n';
    const int dots = dot_text_width(words, type) / pitch(type);
    const int step = std::clamp(box.width / std::max(1, dots), 1, pitch(type));
    Point pen{aligned(box, dots * step, align), box.centred({0, dot_font_height * step}).y};
    for (const char letter : words) {
        const Sprite glyph = dot_glyph(letter);
        sprite(pen, glyph, step, colour);
        pen.x += (glyph.size().x + 1) * step;
    }
}

int Canvas::text_width(std::string_view words) const {
    return surface_.text_width(words) * text_height_ / glyph_height;
}

// Letters change their shape with their neighbours, so this measures whole prefixes, by bisection.
std::size_t Canvas::bytes_within(std::string_view words, int width) const {
    if (text_width(words) <= width) return words.size();
    const std::vector<std::string_view> characters = split_characters(words);
    const auto start_of = [&](std::string_view character) {
        return static_cast<std::size_t>(character.data() - words.data());
    };
    const auto excess = std::ranges::partition_point(characters, [&](std::string_view character) {
        return text_width(words.substr(0, start_of(character) + character.size())) <= width;
    });
    return excess == characters.end() ? words.size() : start_of(*excess);
}

void Canvas::text(Rect box, std::string_view words, Colour colour, Align align) {
    if (words.empty() || box.width < text_height_ / 2) return;
    std::string shown{words};
    if (text_width(words) > box.width) {
        shown = std::string{words.substr(0, bytes_within(words, box.width - text_width("…")))} + "…";
    }
    picture_->transcript.append(shown) += '\n';
    const int width = text_width(shown);
    const Rect place{aligned(box, width, align), box.centred({0, text_height_}).y, width, text_height_};
    picture_->marks.push_back({place, colour, std::move(shown)});
}

std::vector<std::string> Canvas::wrap_text(std::string_view words, int width) const {
    std::vector<std::string> lines;
    while (!words.empty()) {
        const std::string_view rest = words.substr(0, words.find('\n'));
        std::size_t end = bytes_within(rest, width);
        if (const std::size_t space = rest.rfind(' ', end); end < rest.size() && space <= end) end = space;
        if (end == 0 && !rest.empty()) end = split_characters(rest).front().size();  // every line takes a character
        const bool continues = !lines.empty() && leaves_isolate_open(lines.back());
        lines.push_back(std::string{continues ? isolate_begin : ""} + std::string{words.substr(0, end)});
        words.remove_prefix(end);
        if (words.starts_with(' ') || words.starts_with('\n')) words.remove_prefix(1);
    }
    return lines;
}

void Canvas::paragraph(Rect& area, std::string_view words, Colour colour, Align align) {
    for (const std::string& line : wrap_text(words, area.width)) {
        if (area.height >= line_height()) text(area.cut_top(line_height()), line, colour, align);
    }
}

int Canvas::paragraph_height(std::string_view words, int width) const {
    return static_cast<int>(wrap_text(words, width).size()) * line_height();
}

void Canvas::button(Rect box, const std::string& label, std::function<void()> press) {
    fill(box.inset(unit_ / 2, unit_ / 2), faded(palette().ink, 0.15F));
    text(box, label, palette().ink, Align::centre);
    const auto click = [press = std::move(press)](Point /*at*/) { press(); };
    add({.area = box, .click = click, .label = label, .spoken = Spoken{label}});
}

std::string_view Canvas::tail_of(std::string_view words, int width) const {
    const std::vector<std::string_view> characters = split_characters(words);
    const auto from = [&](std::string_view character) {
        return words.substr(static_cast<std::size_t>(character.data() - words.data()));
    };
    const auto first = std::ranges::partition_point(
        characters, [&](std::string_view character) { return text_width(from(character)) > width; });
    return first == characters.end() ? "" : from(*first);
}

}  // namespace snake::view
