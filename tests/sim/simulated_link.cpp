#include "tests/sim/simulated_link.hpp"

#include <algorithm>
#include <utility>

namespace snake {

using namespace std::chrono_literals;

void SimulatedLink::schedule_outages(Time now) {
    if (conditions.blackout_spacing > 0s && now >= next_blackout_) {
        next_blackout_ = now + (conditions.blackout_spacing / 2) + random_up_to(conditions.blackout_spacing);
        cut(Way::both, next_blackout_, 50ms + random_up_to(200ms));
    }
    std::erase_if(outages_, [&](const Outage& outage) { return outage.until <= now; });
}

bool SimulatedLink::loses(Way way, Time sent_at) {
    const auto blocks = [&](const Outage& outage) {
        return outage.from <= sent_at && sent_at < outage.until && (outage.way == way || outage.way == Way::both);
    };
    return std::ranges::any_of(outages_, blocks) || rng_.below(1000) < conditions.loss_per_mille;
}

Duration SimulatedLink::travel_time() {
    return std::max(Duration{0}, conditions.delay - conditions.jitter + random_up_to(2 * conditions.jitter));
}

std::vector<Time> SimulatedLink::arrivals(Way way, Time now) {
    schedule_outages(now);
    if (loses(way, now)) return {};
    std::vector<Time> times(rng_.below(1000) < conditions.duplicates_per_mille ? 2 : 1);
    for (Time& time : times) time = now + travel_time();
    return times;
}

// As in Linux: the ack of the next tick's segment shows a loss, and also a lost retransmission. After two of those
// the sender is left with its timeout, a round trip and 200 ms, which doubles each time.
Time SimulatedLink::arrival_by_tcp(Way way, Time now) {
    constexpr int fast_retransmissions = 2;
    schedule_outages(now);
    Duration timeout = (2 * conditions.delay) + 200ms;
    Time sent_at = now;
    for (int losses = 0; loses(way, sent_at); ++losses) {
        sent_at += losses < fast_retransmissions ? (2 * conditions.delay) + 33ms
                                                 : std::exchange(timeout, std::min<Duration>(2 * timeout, 120s));
    }
    return sent_at + travel_time();
}

}  // namespace snake
