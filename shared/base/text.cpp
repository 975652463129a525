#include "shared/base/text.hpp"

#include <array>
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

// Calls `visit(code_point, its_bytes)`. Stops at the first byte that is not UTF-8, and then returns false.
bool for_each_code_point(std::string_view text, auto&& visit) {
    utf8proc_int32_t code = 0;
    while (!text.empty()) {
        const utf8proc_ssize_t size = utf8proc_iterate(octets(text), std::ssize(text), &code);
        if (size <= 0) return false;
        visit(code, text.substr(0, static_cast<std::size_t>(size)));
        text.remove_prefix(static_cast<std::size_t>(size));
    }
    return true;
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

// Empty for text that is not UTF-8.
std::string visible_part(std::string_view text) {
    // Normalising sorts each run of marks in quadratic time. No language needs as many as Unicode's bound, which is
    // this.
    constexpr int most_marks_in_a_row = 30;
    std::string visible;
    int marks = 0;
    const bool valid = for_each_code_point(text, [&](utf8proc_int32_t code, std::string_view bytes) {
        if (is_space(code)) {
            if (!visible.empty() && visible.back() != ' ') visible += ' ';
        } else if (!is_unseen(code)) {
            marks = is_mark(code) ? marks + 1 : 0;
            if (marks <= most_marks_in_a_row) visible += bytes;
        }
    });
    return valid ? visible : std::string{};
}

// Tells where one character ends and the next begins, marks and all.
class CharacterBreaks {
public:
    bool before(utf8proc_int32_t code) {
        const bool found = previous_ == 0 || utf8proc_grapheme_break_stateful(previous_, code, &state_);
        previous_ = code;
        return found;
    }

private:
    utf8proc_int32_t previous_ = 0;
    utf8proc_int32_t state_ = 0;
};

}  // namespace

std::string clean_text(std::string_view text, std::size_t limit) {
    std::string kept;
    std::size_t characters = 0;
    bool full = false;
    CharacterBreaks breaks;
    for_each_code_point(normalise(visible_part(text), 0), [&](utf8proc_int32_t code, std::string_view bytes) {
        if (breaks.before(code)) ++characters;
        full = full || characters > limit || kept.size() + bytes.size() > limit * bytes_per_character;
        if (!full) kept += bytes;
    });
    if (kept.ends_with(' ')) kept.pop_back();
    return kept;
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    CharacterBreaks breaks;
    for_each_code_point(text, [&](utf8proc_int32_t code, std::string_view /*bytes*/) {
        if (breaks.before(code)) ++count;
    });
    return count;
}

std::string fold_text(std::string_view text) { return normalise(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD); }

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

std::string quote(std::string_view text) { return fmt::format("{:?}", text); }

}  // namespace snake
