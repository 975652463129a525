#include "server/dedicated/durations.hpp"

#include <array>
#include <charconv>

#include "shared/base/text.hpp"

namespace snake {
namespace {

struct DurationUnit {
    std::string_view name;  // it is written by its first letter
    std::chrono::seconds length;
};

constexpr std::array<DurationUnit, 5> duration_units{{{"second", std::chrono::seconds{1}},
                                                      {"minute", std::chrono::minutes{1}},
                                                      {"hour", std::chrono::hours{1}},
                                                      {"day", std::chrono::days{1}},
                                                      {"week", std::chrono::weeks{1}}}};
constexpr std::chrono::days longest_duration{3650};

}  // namespace

std::optional<std::chrono::seconds> parse_duration(std::string_view text) {
    int count = 0;
    const char* digits_end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
    const std::string_view letter{digits_end, text.data() + text.size()};
    for (const DurationUnit& unit : duration_units) {
        const std::chrono::seconds duration = count * unit.length;
        if (letter == unit.name.substr(0, 1) && count > 0 && duration <= longest_duration) return duration;
    }
    return std::nullopt;
}

std::string describe_duration(std::chrono::seconds duration) {
    DurationUnit chosen = duration_units.front();
    // A unit is taken from 1.9 of it, so that a ban of 2h still reads "2 hours" a moment later.
    for (const DurationUnit& unit : duration_units) {
        if (10 * duration >= 19 * unit.length) chosen = unit;
    }
    return count_of((duration + (chosen.length / 2)) / chosen.length, chosen.name);
}

}  // namespace snake
