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
    return widths_[line] = layers_.call<int>("textWidth", line, view::glyph_height);
}

void Painter::show(const view::Picture& picture, const view::Picture& before) {
    const auto& [dots, area, scroll, pitch] = picture.board;
    const view::Palette& palette = *picture.palette;
    const bool anew = picture.size != before.size || picture.palette != before.palette;
    if (anew) layers_.call<void>("setPaper", packed(palette.paper));
    const bool regrid = anew || dots.size() != before.board.dots.size() || pitch != before.board.pitch;
    if (regrid) {
        layers_.call<void>("setGrid", dots.size().x * pitch, dots.size().y * pitch, pitch, view::gap_of(palette, pitch),
                           packed(view::faded(palette.paper, view::gap_opacity(pitch))));
    }
    if (regrid || area != before.board.area || scroll != before.board.scroll)
        layers_.call<void>("placeBoard", area.x, area.y, area.width, area.height, scroll.x, scroll.y);
    if (!dots.colours().empty() && dots != before.board.dots) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(dots.colours().data());
        layers_.call<void>("setDots", emscripten::typed_memory_view(dots.colours().size_bytes(), bytes), dots.size().x,
                           dots.size().y);
    }
    show_marks(picture.marks);
}

void Painter::show_marks(const std::vector<view::Mark>& marks) {
    numbers_.clear();
    std::string lines;
    for (const auto& [area, colour, text] : marks) {
        numbers_.insert(numbers_.end(),
                        {area.x, area.y, area.width, area.height, packed(colour), text.empty() ? 0 : 1});
        if (text.empty()) continue;
        std::ranges::replace_copy(text, std::back_inserter(lines), '\n', ' ');
        lines += '\n';
    }
    layers_.call<void>("setMarks", emscripten::typed_memory_view(numbers_.size(), numbers_.data()), lines);
}

}  // namespace snake::web
