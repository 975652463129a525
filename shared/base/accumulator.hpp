// Turns elapsed time into whole ticks and a remainder. Integer arithmetic keeps it from drifting.
#pragma once

#include <algorithm>

#include "shared/base/time.hpp"

namespace snake {

class Accumulator {
public:
    // A longer gap is cut to this, so a stalled program makes up 7 ticks and drops the rest.
    static constexpr Duration longest_gap = std::chrono::milliseconds{250};
    static constexpr int most_ticks = 7;

    // Returns the ticks now due.
    int add(Duration elapsed) {
        stored_ += std::clamp(elapsed, Duration::zero(), longest_gap);
        const auto due = std::chrono::floor<Ticks>(stored_);
        stored_ -= due;
        return std::min(static_cast<int>(due.count()), most_ticks);
    }

    // How far into the next tick we are, from 0 up to 1.
    [[nodiscard]] double fraction() const { return FineTicks{stored_}.count(); }
    [[nodiscard]] Duration until_next() const { return std::chrono::ceil<Duration>(Ticks{1} - stored_); }

private:
    std::common_type_t<Duration, Ticks> stored_{};  // thirds of a nanosecond: both units are whole in it
};

}  // namespace snake
