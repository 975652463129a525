#include "shared/base/word_list.hpp"

#include <array>
#include <span>
#include <vector>

#include <utf8proc.h>

#include "shared/base/text.hpp"

namespace snake {
namespace {

enum class Glyph : std::uint8_t { gap, letter, digit, symbol };

Glyph glyph_of(utf8proc_int32_t code) {
    const std::string_view category = utf8proc_category_string(code);
    if (category.starts_with('L') || category.starts_with('M')) return Glyph::letter;
    if (category.starts_with('N')) return Glyph::digit;
    return category == "So" ? Glyph::symbol : Glyph::gap;
}

// Only the marks that Latin, Greek and Cyrillic share. In other scripts a mark can be a vowel, and makes another word.
bool is_accent(utf8proc_int32_t code) { return code >= 0x300 && code <= 0x36F; }

// A word is a run of letters or of digits, or one symbol such as an emoji. So a number does not hide the word before
// it.
std::vector<std::string> words_in(std::string_view text) {
    constexpr auto folding =
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const utf8proc_ssize_t count = utf8proc_decompose(bytes, std::ssize(text), nullptr, 0, folding);
    if (count <= 0) return {};
    std::vector<utf8proc_int32_t> codes(static_cast<std::size_t>(count));
    utf8proc_decompose(bytes, std::ssize(text), codes.data(), count, folding);

    std::vector<std::string> words;
    Glyph before = Glyph::gap;
    for (const utf8proc_int32_t code : codes) {
        if (is_accent(code)) continue;
        const Glyph glyph = glyph_of(code);
        if (glyph != Glyph::gap) {
            if (glyph != before || glyph == Glyph::symbol) words.emplace_back();
            std::array<utf8proc_uint8_t, 4> encoded{};
            words.back().append(encoded.begin(), encoded.begin() + utf8proc_encode_char(code, encoded.data()));
        }
        before = glyph;
    }
    return words;
}

}  // namespace

bool WordList::add(std::string_view entry) {
    const std::vector<std::string> words = words_in(clean_text(entry, max_chat_characters));
    if (words.empty() || words.size() > most_words_in_entry) return false;
    std::string joined;
    for (const std::string& word : words) joined += word + ' ';
    entries_.insert(std::move(joined));
    return true;
}

bool WordList::found_in(std::string_view text) const {
    if (entries_.empty()) return false;
    const std::vector<std::string> words = words_in(text);
    for (std::span rest{words}; !rest.empty(); rest = rest.subspan(1)) {
        std::string joined;
        for (const std::string& word : rest.first(std::min(rest.size(), most_words_in_entry))) {
            joined += word + ' ';
            if (entries_.contains(joined)) return true;
        }
    }
    return false;
}

}  // namespace snake
