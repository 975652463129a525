// A token bucket.
#pragma once

#include <algorithm>

#include "shared/base/time.hpp"

namespace snake {

// So many at once, and then one more each `spacing`.
struct Rate {
    int burst;
    Duration spacing;
};

// Spends a Rate. Its only state is the time at which the whole burst is available again.
class RateLimiter {
public:
    [[nodiscard]] bool available(Rate rate, Time now) const {
        return whole_at_ - now <= (rate.burst - 1) * rate.spacing;
    }
    [[nodiscard]] bool whole(Time now) const { return whole_at_ <= now; }

    bool spend(Rate rate, Time now) {
        if (!available(rate, now)) return false;
        whole_at_ = std::max(whole_at_, now) + rate.spacing;
        return true;
    }

private:
    Time whole_at_{};
};

}  // namespace snake
