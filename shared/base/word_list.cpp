#include "shared/base/word_list.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <vector>

#include <fmt/core.h>
#include <utf8proc.h>

#include "shared/base/text.hpp"

namespace snake {
namespace {

enum class Glyph : std::uint8_t {
    letter,
    digit,
    symbol,       // a word by itself, such as an emoji
    sign,         // may stand for a letter
    gap,          // a space, or a quotation mark
    punctuation,  // may join words or end a phrase
    other,        // a gap in users' text; in a list it hints at a pattern or a remark
};

Glyph glyph_of(utf8proc_int32_t code) {
    const std::string_view category = utf8proc_category_string(code);
    const auto is_in = [&](std::u32string_view set) {
        return std::ranges::count(set, static_cast<char32_t>(code)) > 0;
    };
    if (category.starts_with('L') || category.starts_with('M')) return Glyph::letter;
    if (category.starts_with('N')) return Glyph::digit;
    if (category == "So") return Glyph::symbol;
    if (category == "Sc" || is_in(U"@&+")) return Glyph::sign;
    const bool skin_tone = code >= 0x1F3FB && code <= 0x1F3FF;
    if (skin_tone || is_in(U" \"'‘’‚“”„«»")) return Glyph::gap;
    return (category == "Pd" && !is_in(U"–—―")) || is_in(U".!_·") ? Glyph::punctuation : Glyph::other;
}

// Only the marks that Latin, Greek and Cyrillic share. In other scripts a mark can be a vowel, and makes another word.
bool is_accent(utf8proc_int32_t code) { return code >= 0x300 && code <= 0x36F; }

struct Character {
    std::string text;
    Glyph glyph;
};

std::vector<Character> plain_characters(std::string_view text) {
    // The Latin letters that Unicode does not decompose.
    static const std::map<utf8proc_int32_t, std::string_view> plain_forms{
        {U'æ', "ae"}, {U'ð', "d"}, {U'ø', "o"}, {U'þ', "th"}, {U'đ', "d"}, {U'ħ', "h"},
        {U'ı', "i"},  {U'ł', "l"}, {U'ŋ', "n"}, {U'œ', "oe"}, {U'ŧ', "t"}};
    constexpr auto folding =
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const utf8proc_ssize_t count = utf8proc_decompose(bytes, std::ssize(text), nullptr, 0, folding);
    if (count <= 0) return {};
    std::vector<utf8proc_int32_t> codes(static_cast<std::size_t>(count));
    utf8proc_decompose(bytes, std::ssize(text), codes.data(), count, folding);

    std::vector<Character> characters;
    for (const utf8proc_int32_t code : codes) {
        if (is_accent(code)) continue;
        std::array<utf8proc_uint8_t, 4> encoded{};
        std::string plain{encoded.begin(), encoded.begin() + utf8proc_encode_char(code, encoded.data())};
        if (plain_forms.contains(code)) plain = plain_forms.at(code);
        characters.push_back({std::move(plain), glyph_of(code)});
    }
    return characters;
}

// A word is a run of letters or of digits, so a number does not hide the word before it. Each other glyph up to `last`
// is a word by itself.
std::vector<std::string> words_in(std::span<const Character> characters, Glyph last) {
    std::vector<std::string> words;
    Glyph before = Glyph::gap;
    for (const auto& [text, glyph] : characters) {
        if (glyph <= last && (glyph != before || glyph > Glyph::digit)) words.emplace_back();
        if (glyph <= last) words.back() += text;
        before = glyph;
    }
    return words;
}

}  // namespace

// "f***" or "f---" would block every F, and "newt - a lizard" or "a. newt" only those words together.
std::string WordList::flaw_of(std::string_view entry) {
    const std::vector<Character> all = plain_characters(clean_text(entry, max_chat_characters));
    const auto is = [&](std::size_t at, Glyph glyph) { return at < all.size() && all[at].glyph == glyph; };
    for (std::size_t at = 0; at < all.size(); ++at) {
        const bool punctuation = is(at, Glyph::punctuation);
        const bool alone = (punctuation || is(at, Glyph::sign)) && is(at - 1, Glyph::gap) && is(at + 1, Glyph::gap);
        const bool masks = punctuation && (is(at + 1, Glyph::punctuation) || all.size() == 2);
        const bool labels =
            (punctuation || (at == 0 && is(at, Glyph::symbol))) && is(at + 1, Glyph::gap) && at + 2 < all.size();
        if (is(at, Glyph::other) || alone || masks || labels) {
            return quote(all[at].text) +
                   R"( has no meaning here; write each word in full on a line of its own, and " #" before a remark)";
        }
    }
    const std::size_t words = words_in(all, Glyph::sign).size();
    if (words > 0 && words <= most_words_in_entry) return "";
    return fmt::format("write one word, or a phrase of at most {}", most_words_in_entry);
}

bool WordList::add(std::string_view entry) {
    if (!flaw_of(entry).empty()) return false;
    std::string joined;
    for (const std::string& word : words_in(plain_characters(clean_text(entry, max_chat_characters)), Glyph::sign))
        joined += word + ' ';
    entries_.insert(std::move(joined));
    return true;
}

// Signs count as gaps too, so that one between two words does not hide their phrase.
bool WordList::found_in(std::string_view text) const {
    if (entries_.empty()) return false;
    const std::vector<Character> characters = plain_characters(text);
    for (const Glyph last : {Glyph::symbol, Glyph::sign}) {
        const std::vector<std::string> words = words_in(characters, last);
        for (std::span rest{words}; !rest.empty(); rest = rest.subspan(1)) {
            std::string joined;
            for (const std::string& word : rest.first(std::min(rest.size(), most_words_in_entry))) {
                joined += word + ' ';
                if (entries_.contains(joined)) return true;
            }
        }
    }
    return false;
}

}  // namespace snake
