// The date and time of day, for what is stored or shown. Timers use Time, which never jumps.
#pragma once

#include "shared/base/time.hpp"

namespace snake {

inline std::chrono::sys_seconds wall_clock() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

inline Day utc_today() { return std::chrono::floor<std::chrono::days>(wall_clock()); }

}  // namespace snake
