#include "client/view/paint/dot_font.hpp"

#include <utf8proc.h>

#include <utility>

namespace snake::view {
namespace {

struct DotGlyph {
    char32_t letter;
    std::string_view art;
};

constexpr auto dot_glyphs = std::to_array<DotGlyph>({
    {'A', ".####. ##..## ##..## ###### ##..## ##..## ##..##"},
    {'B', "#####. ##..## ##..## #####. ##..## ##..## #####."},
    {'C', ".##### ##.... ##.... ##.... ##.... ##.... .#####"},
    {'D', "#####. ##..## ##..## ##..## ##..## ##..## #####."},
    {'E', "###### ##.... ##.... #####. ##.... ##.... ######"},
    {'F', "###### ##.... ##.... #####. ##.... ##.... ##...."},
    {'G', ".##### ##.... ##.... ##.### ##..## ##..## .#####"},
    {'H', "##..## ##..## ##..## ###### ##..## ##..## ##..##"},
    {'I', "#### .##. .##. .##. .##. .##. ####"},
    {'J', "..#### ....## ....## ....## ....## ##..## .####."},
    {'K', "##..## ##..## ##.##. ####.. ##.##. ##..## ##..##"},
    {'L', "##... ##... ##... ##... ##... ##... #####"},
    {'M', "##...## ###.### ####### ##.#.## ##...## ##...## ##...##"},
    {'N', "##..## ###.## ###### ##.### ##..## ##..## ##..##"},
    {'O', ".####. ##..## ##..## ##..## ##..## ##..## .####."},
    {'P', "#####. ##..## ##..## #####. ##.... ##.... ##...."},
    {'Q', ".####. ##..## ##..## ##..## ##..## ##.##. .##.##"},
    {'R', "#####. ##..## ##..## #####. ##.##. ##..## ##..##"},
    {'S', ".##### ##.... ##.... .####. ....## ....## #####."},
    {'T', "###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##.."},
    {'U', "##..## ##..## ##..## ##..## ##..## ##..## .####."},
    {'V', "##..## ##..## ##..## ##..## .#..#. .####. ..##.."},
    {'W', "##...## ##...## ##...## ##.#.## ####### ###.### ##...##"},
    {'X', "##..## ##..## .####. ..##.. .####. ##..## ##..##"},
    {'Y', "##..## ##..## ##..## .####. ..##.. ..##.. ..##.."},
    {'Z', "###### ....## ...##. ..##.. .##... ##.... ######"},
    {'0', ".####. ##..## ##..## ##..## ##..## ##..## .####."},
    {'1', "..##.. ####.. ..##.. ..##.. ..##.. ..##.. ######"},
    {'2', "#####. ....## ....## .####. ##.... ##.... ######"},
    {'3', "#####. ....## ....## .####. ....## ....## #####."},
    {'4', "##..## ##..## ##..## ###### ....## ....## ....##"},
    {'5', "###### ##.... ##.... #####. ....## ....## #####."},
    {'6', ".####. ##.... ##.... #####. ##..## ##..## .####."},
    {'7', "###### ....## ....## ...##. ..##.. ..##.. ..##.."},
    {'8', ".####. ##..## ##..## .####. ##..## ##..## .####."},
    {'9', ".####. ##..## ##..## .##### ....## ....## .####."},
    {':', ".. ## ## .. ## ## .."},
    {'.', ".. .. .. .. .. ## ##"},
    {'!', "## ## ## ## ## .. ##"},
    {'?', ".####. ##..## ....## ..###. ..##.. ...... ..##.."},
    {'-', ".... .... .... #### .... .... ...."},
    {'+', "...... ..##.. ..##.. ###### ..##.. ..##.. ......"},
    {'%', "##..## ##..## ...##. ..##.. .##... ##..## ##..##"},
    {'<', "...# ..## .### #### .### ..## ...#"},
    {'>', "#... ##.. ###. #### ###. ##.. #..."},
    {'|', "## ## ## ## ## ## ##"},
    {' ', "... ... ... ... ... ... ..."},
    {U'\u00A0', "... ... ... ... ... ... ..."},
    {',', ".. .. .. .. ## ## #."},
    {'\'', "## ## #. .. .. .. .."},
    {U'’', "## ## #. .. .. .. .."},
    {U'¡', "## .. ## ## ## ## ##"},
    {U'¿', "..##.. ...... ..##.. .###.. ##.... ##..## .####."},
    {U'º', ".##. #..# #..# .##. .... #### ...."},
    {U'ß', ".####. ##..## ##..## ##.##. ##..## ##..## ##.##."},
    {U'\u0300', "##. .##"},  // the accents: grave, acute, circumflex, tilde, diaeresis, ring, caron and cedilla
    {U'\u0301', ".## ##."},
    {U'\u0302', ".##. #..#"},
    {U'\u0303', ".##..# #..##."},
    {U'\u0308', "##..## ##..##"},
    {U'\u030A', "## ##"},
    {U'\u030C', "#..# .##."},
    {U'\u0327', "..## ###."},
});

// Empty for text that is not UTF-8. `options` are utf8proc's.
std::vector<utf8proc_int32_t> capitals_in(std::string_view text, int options) {
    std::vector<utf8proc_int32_t> codes((4 * text.size()) + 1);
    const auto count = utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                          codes.data(), std::ssize(codes), static_cast<utf8proc_option_t>(options));
    codes.resize(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(count, 0)));
    for (utf8proc_int32_t& code : codes) code = code == U'ß' ? code : utf8proc_toupper(code);
    return codes;
}

}  // namespace

std::optional<DotLine> spell_in_dots(std::string_view words) {
    DotLine line;
    line.glyphs.reserve(words.size());
    int letter_width = 0;  // of the last letter; 0 once it has an accent, as a second cannot be drawn
    for (const utf8proc_int32_t code : capitals_in(words, UTF8PROC_DECOMPOSE | UTF8PROC_IGNORE)) {
        const auto found = std::ranges::find(dot_glyphs, static_cast<char32_t>(code), &DotGlyph::letter);
        if (found == dot_glyphs.end()) return std::nullopt;
        const Sprite art{found->art};
        if (art.size().y == dot_font_height) {
            line.glyphs.emplace_back(Point{line.glyphs.empty() ? 0 : line.width + 1, 0}, art);
            letter_width = art.size().x;
            line.width = line.glyphs.back().first.x + letter_width;
        } else if (letter_width > 0) {
            const int x = line.width - ((std::exchange(letter_width, 0) + art.size().x) / 2);
            line.glyphs.emplace_back(Point{x, code == U'\u0327' ? dot_font_height : -3}, art);
        } else {
            return std::nullopt;
        }
    }
    return line;
}

std::string in_capitals(std::string_view words) {
    std::vector<utf8proc_int32_t> codes = capitals_in(words, 0);
    codes.push_back(0);  // utf8proc writes the bytes over the codes, and needs one more
    utf8proc_reencode(codes.data(), std::ssize(codes) - 1, UTF8PROC_STABLE);
    return reinterpret_cast<const char*>(codes.data());
}

}  // namespace snake::view
