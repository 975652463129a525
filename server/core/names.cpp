#include "server/core/names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/base/text.hpp"

namespace snake {
namespace {

constexpr std::array<std::string_view, 16> bot_words{"Zig",  "Nibble", "Coil", "Pixel", "Hiss", "Byte", "Loop", "Fang",
                                                     "Blip", "Noodle", "Zag",  "Scan",  "Dot",  "Wisp", "Tick", "Sly"};

bool could_be_a_bot(const std::string& folded) {
    if (!folded.starts_with("bot ")) return false;
    const std::string unnumbered = folded.substr(0, folded.find_last_not_of("0123456789 ") + 1);
    return std::ranges::any_of(bot_words,
                               [&](std::string_view word) { return unnumbered == "bot " + fold_text(word); });
}

}  // namespace

std::string bot_name(SeatId seat) {
    const std::string_view word = bot_words[seat.value % bot_words.size()];
    const std::size_t series = seat.value / bot_words.size();
    return series == 0 ? fmt::format("bot {}", word) : fmt::format("bot {} {}", word, series + 1);
}

std::string distinct_name(std::string_view wanted, const std::function<bool(const std::string&)>& in_use) {
    std::string plain = clean_text(wanted, max_name_characters);
    if (plain.empty()) plain = "player";
    std::string name = plain;
    for (int number = 2; in_use(fold_text(name)) || could_be_a_bot(fold_text(name)); ++number) {
        const std::string suffix = fmt::format(" ({})", number);
        name = clean_text(plain, max_name_characters - suffix.size()) + suffix;
    }
    return name;
}

}  // namespace snake
