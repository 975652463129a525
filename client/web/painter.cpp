#include "client/web/painter.hpp"

#include <bit>

namespace snake::web {
namespace {

// As 0xRRGGBBAA.
std::int32_t packed(view::Colour colour) {
    return std::bit_cast<std::int32_t>(std::array{colour.alpha, colour.blue, colour.green, colour.red});
}

}  // namespace

int Painter::text_width(std::string_view text) {
    constexpr std::size_t most_lines = 4096;
    if (const auto found = widths_.find(text); found != widths_.end()) return found->second;
    if (widths_.size() == most_lines) widths_.clear();
    const std::string line{text};
    return widths_[line] = display_.call<int>("textWidth", line, view::glyph_height);
}

void Painter::show(const view::Picture& picture) {
    display_.call<void>("clear", packed(picture.palette->paper));
    show_board(picture.board, *picture.palette);

    numbers_.clear();
    std::string lines;
    for (const auto& [area, colour, text] : picture.marks) {
        numbers_.insert(numbers_.end(),
                        {area.x, area.y, area.width, area.height, packed(colour), text.empty() ? 0 : 1});
        if (text.empty()) continue;
        std::ranges::replace_copy(text, std::back_inserter(lines), '\n', ' ');
        lines += '\n';
    }
    display_.call<void>("drawMarks", emscripten::typed_memory_view(numbers_.size(), numbers_.data()), lines);
}

void Painter::show_board(const view::DotLayer& layer, const view::Palette& palette) {
    const auto& [dots, area, scroll, pitch] = layer;
    if (area.width <= 0 || area.height <= 0 || dots.colours().empty()) return;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(dots.colours().data());
    display_.call<void>("setDots", emscripten::typed_memory_view(dots.colours().size_bytes(), bytes), dots.size().x,
                        dots.size().y);
    display_.call<void>("setGrid", pitch, view::gap_of(palette, pitch),
                        packed(view::faded(palette.paper, view::gap_opacity(pitch))));
    display_.call<void>("drawBoard", area.x, area.y, area.width, area.height, scroll.x, scroll.y);
}

}  // namespace snake::web
