// The clock by which rivals are drawn: an adaptive jitter buffer. An underrun pauses playback, and so grows the
// interpolation delay. Delay that goes unused for 2 s is removed by playing 5% faster.
#pragma once

#include <algorithm>
#include <utility>

#include "shared/game/types.hpp"

namespace snake {

class InterpolationClock {
public:
    explicit InterpolationClock(Tick start = {}) : time_{start.value} {}

    // A world at tick N can be drawn up to N + 1, since a snake slides into the cell that it has already taken.
    FineTicks advance(FineTicks elapsed, Tick newest) {
        const FineTicks limit{newest.value + 0.999};
        const FineTicks gain = limit - time_ > far_behind ? elapsed : std::min(spare_, elapsed / 20);
        spare_ = std::max(FineTicks{0}, spare_ - gain);
        time_ = std::clamp(time_ + elapsed + gain, limit - hopeless, limit);

        least_slack_ = std::min(least_slack_ - gain, limit - time_);
        watched_ += elapsed;
        if (watched_ >= window) {
            spare_ = std::max(FineTicks{0}, std::exchange(least_slack_, hopeless) - reserve);
            watched_ = {};
        }
        return time_;
    }

private:
    static constexpr FineTicks window{60};
    static constexpr FineTicks reserve{0.4};
    static constexpr FineTicks far_behind{8};
    static constexpr FineTicks hopeless{45};

    FineTicks time_;
    FineTicks spare_{};
    FineTicks least_slack_ = hopeless;
    FineTicks watched_{};
};

}  // namespace snake
