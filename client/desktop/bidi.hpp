// Right-to-left text for a font that is drawn one glyph at a time, left to right.
#pragma once

#include <string>
#include <string_view>

namespace snake::view {

// The glyphs of one line in the order that they are drawn, with Arabic letters joined and invisible marks left out.
std::u32string visual_order(std::string_view line);

}  // namespace snake::view
