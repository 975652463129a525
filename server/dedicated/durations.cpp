#include "server/dedicated/durations.hpp"

#include <array>
#include <charconv>

#include <fmt/format.h>

namespace snake {
namespace {

struct SpanUnit {
    std::string_view name;  // it is written by its first letter
    std::chrono::seconds length;
};

constexpr std::array<SpanUnit, 5> span_units{{{"second", std::chrono::seconds{1}},
                                              {"minute", std::chrono::minutes{1}},
                                              {"hour", std::chrono::hours{1}},
                                              {"day", std::chrono::days{1}},
                                              {"week", std::chrono::weeks{1}}}};
constexpr std::chrono::days longest_span{3650};

}  // namespace

std::optional<std::chrono::seconds> parse_span(std::string_view text) {
    int count = 0;
    const char* digits_end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
    const std::string_view letter{digits_end, text.data() + text.size()};
    for (const SpanUnit& unit : span_units) {
        const std::chrono::seconds span = count * unit.length;
        if (letter == unit.name.substr(0, 1) && count > 0 && span <= longest_span) return span;
    }
    return std::nullopt;
}

std::string describe_span(std::chrono::seconds span) {
    SpanUnit chosen = span_units.front();
    for (const SpanUnit& unit : span_units) {
        if (10 * span >= 19 * unit.length) chosen = unit;  // so that a ban of 2h still reads "2 hours" a moment later
    }
    const auto count = (span + (chosen.length / 2)) / chosen.length;
    return fmt::format("{} {}{}", count, chosen.name, count == 1 ? "" : "s");
}

}  // namespace snake
