#include "client/view/board/glitches.hpp"

namespace snake::view {
namespace {

constexpr int whole_screen = 1000;
constexpr int tear_length_ticks = 9;

// A change of palette is a flash of the whole screen, and there may be no more than three a second.
constexpr int palette_hold_length_ticks = 12;

void slide_line(Dots& dots, bool column, int line, int slide) {
    const int length = column ? dots.size().y : dots.size().x;
    const auto reverse = [&](int first, int last) {
        for (; first < last; ++first, --last) {
            std::swap(dots.at(column ? Point{line, first} : Point{first, line}),
                      dots.at(column ? Point{line, last} : Point{last, line}));
        }
    };
    const int split = wrap(slide, length);  // three reversals rotate in place
    reverse(0, length - 1);
    reverse(0, split - 1);
    reverse(split, length - 1);
}

}  // namespace

int Glitches::advance(Duration elapsed, int level, bool tron, GlitchStrength strength) {
    strength_ = strength;
    if (!flickers()) {
        bands_.clear();
        tear_ticks_ = 0;
    }
    const int ticks = clock_.add(elapsed);
    for (int done = 0; done < ticks; ++done) tick(level, tron && flickers());
    return ticks;
}

void Glitches::tick(int level, bool tron) {
    noise_ = rng_.next();
    tear_ticks_ = std::max(0, tear_ticks_ - 1);
    palette_hold_ticks_ = std::max(0, palette_hold_ticks_ - 1);
    if (tron != tron_ && palette_hold_ticks_ == 0) {
        tron_ = tron;
        palette_hold_ticks_ = palette_hold_length_ticks;
    }

    for (Band& band : bands_) --band.ticks_left;
    std::erase_if(bands_, [](const Band& band) { return band.ticks_left == 0; });
    if (!flickers()) return;
    const bool full = strength_ == GlitchStrength::full;
    for (int roll = 0; roll < 2 * (level - 1); ++roll) {
        if (rng_.chance(full ? 2 : 1)) roll_band(roll % 2 == 0, full ? level - 1 : 1);
    }
}

void Glitches::roll_band(bool columns, int reach) {
    bands_.push_back({.columns = columns,
                      .start = rng_.below(whole_screen),
                      .width = rng_.between(whole_screen / 100, whole_screen / 2),
                      .slide = rng_.between(1, reach),
                      .ticks_left = rng_.between(3, 5)});
    if (rng_.chance(50)) bands_.back().slide *= -1;
}

void Glitches::tear() {
    if (flickers()) tear_ticks_ = tear_length_ticks;
}

bool Glitches::shows(std::uint64_t what, int percent) const {
    if (strength_ == GlitchStrength::mild) percent = (percent + 100) / 2;
    return !flickers() || Rng{noise_ ^ scramble(what)}.chance(percent);
}

void Glitches::slide_bands(Dots& dots) const {
    for (const Band& band : bands_) {
        const int lines = band.columns ? dots.size().x : dots.size().y;
        const int first = band.start * lines / whole_screen;
        const int count = std::max(1, band.width * lines / whole_screen);
        for (int line = first; line < first + count; ++line) slide_line(dots, band.columns, line % lines, band.slide);
    }
}

void Glitches::tear_picture(Picture& picture) const {
    if (tear_ticks_ == 0) return;
    constexpr int strips = 24;
    const int reach = strength_ == GlitchStrength::full ? tear_ticks_ + 1 : 1;
    const auto slide_at = [&](int y) {
        Rng strip{noise_ + static_cast<std::uint64_t>(y * strips / picture.size.y)};
        return strip.between(-reach, reach);
    };
    DotLayer& board = picture.board;
    for (int row = 0; row < board.dots.size().y; ++row) {
        slide_line(board.dots, false, row, slide_at(board.area.y + (row * board.pitch)));
    }
    for (Mark& mark : picture.marks) mark.area.x += slide_at(mark.area.y) * board.pitch;
}

}  // namespace snake::view
