// Lengths of time as people write and read them.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace snake {

inline constexpr std::string_view duration_format = "a number and a unit, such as 90s, 30m, 12h, 7d or 2w, up to 3650d";

std::optional<std::chrono::seconds> parse_duration(std::string_view text);

// Rounded to a unit that suits it: "45 seconds", "3 hours".
std::string describe_duration(std::chrono::seconds duration);

}  // namespace snake
