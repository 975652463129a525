#include "client/view/paint/canvas.hpp"

#include <cmath>

#include "shared/base/text.hpp"

namespace snake::view {
namespace {

int aligned(Rect box, int width, Align align) { return box.x + ((box.width - width) * static_cast<int>(align) / 2); }

int rounded(float value) { return static_cast<int>(std::lround(value)); }

int unit_that_fills(Point size) { return std::min(size.x / 256, size.y / 144); }

// Corrects the density. Zoom raises it, so that a layout which follows its window's size grows with the zoom too.
// Without touch it is then capped, so that even a small window is `smallest_side` CSS pixels each way.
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

// Chinese and Japanese have no spaces. A line may end beside any of their letters, but not before a closing sign.
bool may_break_between(std::string_view before, std::string_view after) {
    constexpr std::string_view closing = "、。，：；！？）」ー…ッっャュョゃゅょ";
    const auto is_wide = [](std::string_view letter) { return letter >= "\u2E80" && letter < "\uFFFF"; };
    const bool opens = before == "（" || before == "「" || before == isolate_begin;
    return after == " " ||
           ((is_wide(before) || is_wide(after)) && !opens && closing.find(after) == std::string_view::npos);
}

}  // namespace

// In UTF-8, the Hebrew and Arabic letters begin with these bytes.
bool has_right_to_left(std::string_view text) {
    return text.find_first_of("\xD7\xD8\xD9\xDA\xDB") != std::string_view::npos;
}

Canvas::Mirroring::Mirroring(Canvas& canvas, Rect box, bool mirrored) : canvas_{&canvas}, before_{canvas.placement_} {
    canvas.placement_ = {mirrored, canvas.placed(box).x + (mirrored ? box.right() : -box.x)};
}

Rect Canvas::placed(Rect box) const {
    box.x = placement_.shift + (placement_.mirrored ? -box.right() : box.x);
    return box;
}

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

void Canvas::fill(Rect box, Colour colour) { picture_->marks.push_back({placed(box), colour}); }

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
    corner.x = placed({corner.x, 0, art.size().x * dot_pitch, 0}).x;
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

// Unifont's capitals are 10 of its 16 pixels high, and so come out as high as the dots.
int Canvas::stand_in_height(Type type) const { return std::max(1, 11 * pitch(type) / glyph_height) * glyph_height; }

int Canvas::dot_text_width(std::string_view words, Type type) const {
    const std::optional<DotLine> line = spell_in_dots(words);
    return line ? line->width * pitch(type)
                : surface_.text_width(in_capitals(words)) * stand_in_height(type) / glyph_height;
}

void Canvas::dot_text(Rect box, std::string_view words, Type type, Colour colour, Align align) {
    if (words.empty()) return;
    picture_->transcript.append(words) += '\n';
    const std::optional<DotLine> line = spell_in_dots(words);
    const int step = line ? std::min(box.width / std::max(1, line->width), pitch(type)) : 0;
    if (5 * step >= 3 * pitch(Type::small)) {
        const Rect place{aligned(box, line->width * step, align), box.centred({0, dot_font_height * step}).y,
                         line->width * step, 0};
        const Mirroring in_order = as_drawn(place);
        for (const auto& [corner, art] : line->glyphs) sprite(place.corner() + (corner * step), art, step, colour);
        return;
    }
    const int room = std::max(1, (box.height + (2 * pitch(type))) / glyph_height) * glyph_height;
    std::vector<Mark>& marks = picture_->marks;
    const std::size_t first = marks.size();
    put_label(box, in_capitals(words), std::min(stand_in_height(type), room), colour, align);
    for (std::size_t index = first, end = marks.size(); index < end; ++index) {  // struck twice, to be as bold as dots
        Mark again = marks[index];
        again.area.x += again.area.height / (2 * glyph_height);
        marks.push_back(std::move(again));
    }
}

int Canvas::text_width(std::string_view words) const {
    return surface_.text_width(words) * text_height_ / glyph_height;
}

// Letters change their shape with their neighbours, so this measures whole prefixes, by bisection.
std::size_t Canvas::bytes_within(std::string_view words, int measure) const {
    if (surface_.text_width(words) <= measure) return words.size();
    const std::vector<std::string_view> characters = split_characters(words);
    const auto start_of = [&](std::string_view character) {
        return static_cast<std::size_t>(character.data() - words.data());
    };
    const auto excess = std::ranges::partition_point(characters, [&](std::string_view character) {
        return surface_.text_width(words.substr(0, start_of(character) + character.size())) <= measure;
    });
    return excess == characters.end() ? words.size() : start_of(*excess);
}

// Breaks at line ends, between words where it can, and within a word where it must.
Canvas::Typeset Canvas::wrap_text(std::string_view words, int measure) const {
    Typeset set{measure};
    while (!words.empty()) {
        const std::string_view rest = words.substr(0, words.find('\n'));
        std::size_t end = bytes_within(rest, measure);
        if (end < rest.size()) {
            const std::vector<std::string_view> letters = split_characters(rest);
            std::size_t last_break = 0;
            for (std::size_t index = 1, at = letters[0].size(); index < letters.size() && at <= end; ++index) {
                if (may_break_between(letters[index - 1], letters[index])) last_break = at;
                at += letters[index].size();
            }
            if (last_break == 0) set.splits_word = true;
            end = last_break > 0 ? last_break : std::max(end, letters[0].size());  // every line takes a character
        }
        const bool continues = !set.lines.empty() && leaves_isolate_open(set.lines.back());
        set.lines.emplace_back(continues ? isolate_begin : "").append(words.substr(0, end));
        words.remove_prefix(end);
        if (words.starts_with(' ') || words.starts_with('\n')) words.remove_prefix(1);
    }
    return set;
}

// The largest text that fits: down to two thirds of the usual height, and then to three fifths of its width. The font's
// own size is the least, as below it strokes are lost. A label's words are never split, and its one line always fits.
Canvas::Typeset Canvas::typeset(std::string_view words, Rect box, int height, Fit fit) const {
    constexpr int half = glyph_height / 2;
    const int least =
        std::max(glyph_height, ((text_height_for(surface_.density, unit_) * 2 / 3) + half - 1) / half * half);
    for (int percent = 100;; height > least ? height -= half : percent -= 10) {
        const int measure = box.width * glyph_height * 100 / (height * percent);
        Typeset set = wrap_text(words, measure);
        set.height = height;
        const auto count = static_cast<int>(set.lines.size());
        set.fits = fit == Fit::label ? surface_.text_width(words) <= measure : count * height * 5 / 4 <= box.height;
        if (fit == Fit::whole_words && set.splits_word) set.fits = false;
        if (fit == Fit::label && count > 1 && count * height <= box.height) {
            const auto ends_a_word = [&](const std::string& line) {
                return words.find(line + " ") != std::string_view::npos;
            };
            set.fits = std::all_of(set.lines.begin(), set.lines.end() - 1, ends_a_word);
        }
        if (set.fits || percent == 60) return set;
    }
}

// The lines share the box's height.
void Canvas::put_lines(Rect box, const Typeset& set, Colour colour, Align align) {
    const bool runs_from_right = from_the_right_ && std::ranges::any_of(set.lines, has_right_to_left);
    const int spacing = box.height / std::max(1, static_cast<int>(set.lines.size()));
    for (const std::string& line : set.lines) {
        const int width = std::min(surface_.text_width(line) * set.height / glyph_height, box.width);
        const Rect place{aligned(box, width, align), box.cut_top(spacing).centred({0, set.height}).y, width,
                         set.height};
        if (!line.empty()) picture_->marks.push_back({placed(place), colour, (runs_from_right ? "\u200F" : "") + line});
    }
}

// Returns what it has shown.
std::string Canvas::put_label(Rect box, std::string_view words, int height, Colour colour, Align align) {
    Typeset set = typeset(words, box, height, Fit::label);
    if (!set.fits) {
        cut_text_.append(words) += '\n';
        if (box.width < set.height / 2) return "";
        set.lines = {std::string{words.substr(0, bytes_within(words, set.measure - surface_.text_width("…")))} + "…"};
    }
    const int spaced = static_cast<int>(set.lines.size()) * set.height * 5 / 4;
    put_lines(set.lines.size() > 1 ? box.centred({box.width, std::min(spaced, box.height)}) : box, set, colour, align);
    return set.fits ? std::string{words} : set.lines.front();
}

void Canvas::text(Rect box, std::string_view words, Colour colour, Align align) {
    if (!words.empty()) picture_->transcript.append(put_label(box, words, text_height_, colour, align)) += '\n';
}

void Canvas::paragraph(Rect& area, std::string_view words, Colour colour, Align align, LongWord long_word) {
    if (words.empty()) return;
    Typeset set = typeset(words, area, text_height_, Fit::lines);
    if (set.splits_word && long_word == LongWord::shrink) {
        if (Typeset smaller = typeset(words, area, set.height, Fit::whole_words); smaller.fits)
            set = std::move(smaller);
    }
    const int spacing = set.height * 5 / 4;
    if (!set.fits) {
        cut_text_.append(words) += '\n';
        set.lines.resize(static_cast<std::size_t>(std::max(0, area.height / spacing)));
    }
    for (const std::string& line : set.lines) picture_->transcript.append(line) += '\n';
    put_lines(area.cut_top(static_cast<int>(set.lines.size()) * spacing), set, colour, align);
}

int Canvas::paragraph_height(std::string_view words, int width) const {
    return static_cast<int>(wrap_text(words, width * glyph_height / text_height_).lines.size()) * line_height();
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
