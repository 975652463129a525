// The clock by which rivals are drawn. It follows the average arrival of the ticks, with no jitter buffer: a head
// slides for several ticks into a cell that is already confirmed, so a late packet only delays a snake that was due to
// step.
#pragma once

#include <algorithm>

#include "shared/game/types.hpp"

namespace snake {

class InterpolationClock {
public:
    explicit InterpolationClock(Tick start = {}) : time_{start.value} {}

    // `newest` is the newest tick received, or passed in silence. The result may lie a little beyond it.
    FineTicks advance(FineTicks elapsed, Tick newest) {
        const FineTicks behind = FineTicks{newest.value + 0.5} - time_;
        const double speed = behind > far_behind ? 2 : 1 + (behind.count() * steering_per_tick_of_error);
        time_ = std::clamp(time_ + (speed * elapsed), FineTicks{newest.value} - hopeless,
                           std::max(time_, FineTicks{newest.value} + most_ahead));
        return time_;
    }

private:
    static constexpr double steering_per_tick_of_error = 0.05;
    static constexpr FineTicks most_ahead{3};  // the shortest interval, so that no snake takes two steps in one frame
    static constexpr FineTicks far_behind{8};
    static constexpr FineTicks hopeless{45};

    FineTicks time_;
};

}  // namespace snake
