#include "tests/sim/simulated_link.hpp"

#include <algorithm>

namespace snake {

std::vector<Time> SimulatedLink::arrivals(Way way, Time now) {
    using namespace std::chrono_literals;
    if (conditions.blackout_spacing > 0s && now >= next_blackout_) {
        next_blackout_ = now + (conditions.blackout_spacing / 2) + random_up_to(conditions.blackout_spacing);
        cut(Way::both, next_blackout_, 50ms + random_up_to(200ms));
    }
    std::erase_if(outages_, [&](const Outage& outage) { return outage.until <= now; });
    const auto blocks = [&](const Outage& outage) {
        return outage.from <= now && (outage.way == way || outage.way == Way::both);
    };
    if (std::ranges::any_of(outages_, blocks) || rng_.below(1000) < conditions.loss_per_mille) return {};

    std::vector<Time> times(rng_.below(1000) < conditions.duplicates_per_mille ? 2 : 1);
    for (Time& time : times)
        time = now + std::max(Duration{0}, conditions.delay - conditions.jitter + random_up_to(2 * conditions.jitter));
    return times;
}

}  // namespace snake
