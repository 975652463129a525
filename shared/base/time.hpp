// Time as the logic sees it. Logic never reads a clock: whoever drives it passes `now`.
#pragma once

#include <chrono>
#include <cstdint>

namespace snake {

using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::nanoseconds;
using Day = std::chrono::sys_days;  // a UTC date

inline constexpr int ticks_per_second = 30;
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, ticks_per_second>>;

// Ticks with a fraction, for estimates and drawing. The rules never use it.
using FineTicks = std::chrono::duration<double, Ticks::period>;

}  // namespace snake
