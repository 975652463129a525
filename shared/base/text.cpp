#include "shared/base/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

namespace snake {
namespace {

const utf8proc_uint8_t* octets(std::string_view text) { return reinterpret_cast<const utf8proc_uint8_t*>(text.data()); }

// Empty for text that is not UTF-8.
std::string normalise(std::string_view text, int options) {
    if (text.empty()) return {};
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t size = utf8proc_map(octets(text), std::ssize(text), &result,
                                               static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | options));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner{result, &std::free};
    return size > 0 ? std::string(result, result + size) : std::string{};
}

struct CodePoint {
    utf8proc_int32_t code;  // negative for a byte that is not UTF-8, and at the end of the text
    std::string_view bytes;
};

CodePoint first_code_point(std::string_view text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(octets(text), std::ssize(text), &code);
    if (size <= 0) return {-1, text.substr(0, 1)};
    return {code, text.substr(0, static_cast<std::size_t>(size))};
}

bool is_space(utf8proc_int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return (code >= '\t' && code <= '\r') || category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

bool is_unseen(utf8proc_int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
           utf8proc_get_property(code)->ignorable != 0;
}

bool is_mark(utf8proc_int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC || category == UTF8PROC_CATEGORY_ME;
}

bool is_pictograph(utf8proc_int32_t code) {
    return utf8proc_get_property(code)->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

bool is_arabic(utf8proc_int32_t code) { return utf8proc_get_property(code)->bidi_class == UTF8PROC_BIDI_CLASS_AL; }

// Whether an invisible code point changes how its neighbours are drawn. `base` is the last code point before it that
// is no mark, and `after` is 0 at the end of the text.
bool shapes_neighbours(utf8proc_int32_t base, utf8proc_int32_t before, utf8proc_int32_t code, utf8proc_int32_t after) {
    constexpr utf8proc_int32_t non_joiner = 0x200C;
    constexpr utf8proc_int32_t joiner = 0x200D;
    constexpr utf8proc_int32_t emoji_style = 0xFE0F;
    constexpr utf8proc_int32_t keycap = 0x20E3;
    if (code == emoji_style) return is_pictograph(before) || (before == base && after == keycap);
    if ((code != joiner && code != non_joiner) || before == joiner || before == non_joiner) return false;
    const bool skin_tone = base >= 0x1F3FB && base <= 0x1F3FF;
    if (is_pictograph(base) || skin_tone) return code == joiner && is_pictograph(after);
    const bool indic = before >= 0x900 && before <= 0xDFF;
    return indic || (is_arabic(base) && is_arabic(after));
}

// The flags of England, Scotland and Wales are spelled with invisible tags. Any other run of tags is hidden text.
// Returns the one that `text` begins with, or nothing.
std::string_view tagged_flag_at(std::string_view text) {
    for (const std::string_view flag : {"\U0001F3F4\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
                                        "\U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
                                        "\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"}) {
        if (text.starts_with(flag)) return flag;
    }
    return {};
}

// Empty for text that is not UTF-8.
std::string visible_part(std::string_view text) {
    // Normalising sorts each run of marks in quadratic time. This is the bound of Unicode's stream-safe format.
    constexpr int most_marks_in_a_row = 30;
    std::string visible;
    int marks = 0;
    utf8proc_int32_t base = 0;
    utf8proc_int32_t before = 0;
    std::size_t flag_end = 0;
    for (std::size_t place = 0; place < text.size();) {
        const auto [code, bytes] = first_code_point(text.substr(place));
        if (code < 0) return {};
        flag_end = std::max(flag_end, place + tagged_flag_at(text.substr(place)).size());
        const bool in_flag = place < flag_end;
        place += bytes.size();
        if (is_space(code)) {
            if (!visible.empty() && visible.back() != ' ') visible += ' ';
            base = before = 0;
            continue;
        }
        if (is_unseen(code)) {
            const utf8proc_int32_t after = std::max(0, first_code_point(text.substr(place)).code);
            if (base == 0 || (!in_flag && !shapes_neighbours(base, before, code, after))) continue;
        } else if (!is_mark(code)) {
            base = code;
            marks = 0;
        } else if (++marks > most_marks_in_a_row) {
            continue;
        }
        visible += bytes;
        before = code;
    }
    return visible;
}

}  // namespace

std::string clean_text(std::string_view text, std::size_t limit) {
    const std::string whole = normalise(visible_part(text), 0);
    std::size_t characters = 0;
    std::size_t bytes = 0;
    for (const std::string_view character : split_characters(whole)) {
        if (++characters > limit || bytes + character.size() > limit * bytes_per_character) break;
        bytes += character.size();
    }
    std::string kept = visible_part(std::string_view{whole}.substr(0, bytes));  // the cut may have stranded a joiner
    if (kept.ends_with(' ')) kept.pop_back();
    return kept;
}

std::vector<std::string_view> split_characters(std::string_view text) {
    std::vector<std::string_view> characters;
    utf8proc_int32_t before = 0;
    utf8proc_int32_t state = 0;
    while (!text.empty()) {
        const auto [read, bytes] = first_code_point(text);
        const utf8proc_int32_t code = read < 0 ? 0xFFFD : read;
        if (before == 0 || utf8proc_grapheme_break_stateful(before, code, &state))
            characters.emplace_back(text.data(), 0);
        characters.back() = {characters.back().data(), characters.back().size() + bytes.size()};
        before = code;
        text.remove_prefix(bytes.size());
    }
    return characters;
}

std::size_t count_characters(std::string_view text) { return split_characters(text).size(); }

std::string isolate(std::string_view text) { return fmt::format("{}{}{}", isolate_begin, text, isolate_end); }

std::string fold_text(std::string_view text) {
    if (text.size() > max_folded_bytes) return std::string{text};
    return normalise(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
}

// UTF-16 without its mark can be valid UTF-8, but is full of NULs.
std::optional<std::string_view> utf8_text(std::string_view file) {
    const bool valid = utf8proc_decompose(octets(file), std::ssize(file), nullptr, 0, UTF8PROC_STABLE) >= 0;
    if (!valid || file.find('\0') != std::string_view::npos) return std::nullopt;
    return file.substr(file.starts_with("\uFEFF") ? 3 : 0);
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = lines.emplace_back(text.substr(0, text.find_first_of("\r\n"))).size();
        text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    }
    return lines;
}

std::string count_of(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string percent_decode(std::string_view encoded) {
    std::string text;
    while (!encoded.empty()) {
        std::uint8_t byte = 0;
        const bool escape = encoded.size() >= 3 && encoded.front() == '%' &&
                            std::from_chars(&encoded[1], encoded.data() + 3, byte, 16).ptr == encoded.data() + 3;
        text += escape ? static_cast<char>(byte) : encoded.front();
        encoded.remove_prefix(escape ? 3 : 1);
    }
    return text;
}

std::string percent_encode(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain = byte < 0x80 && (std::isalnum(byte) != 0 || letter == '-');
        encoded += plain ? std::string{letter} : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

std::string quote(std::string_view text) { return fmt::format("{:?}", text); }

}  // namespace snake
