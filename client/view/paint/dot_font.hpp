// The dot font: Latin capitals with their accents, digits and a few signs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/view/paint/sprites.hpp"

namespace snake::view {

inline constexpr int dot_font_height = 7;  // accents lie outside it

struct DotLine {
    std::vector<std::pair<Point, Sprite>> glyphs;  // each with its corner, in dots
    int width = 0;
};

// Small letters give capitals. None if the font lacks any of the letters.
std::optional<DotLine> spell_in_dots(std::string_view words);

// For the font that then stands in.
std::string in_capitals(std::string_view words);

}  // namespace snake::view
