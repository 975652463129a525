#include "client/netcode/clock_sync.hpp"

#include <cmath>

namespace snake {
namespace {

// The server reads its socket once a tick, so a datagram that reaches tick N came half a tick early on average.
// One more makes the tick and a half that a single loss needs.
constexpr FineTicks base_margin{1};
constexpr double jitter_weight = 1.5;
constexpr FineTicks rounding_jitter{0.25};  // what whole ticks add to the measured jitter

constexpr int samples_averaged = 32;
constexpr FineTicks outlier{3};
constexpr int outliers_to_believe = 10;

constexpr FineTicks jump_beyond{4};
constexpr double steering_per_tick_of_error = 0.05;
constexpr double most_steering = 0.05;

}  // namespace

int ClockSync::advance(Time now) {
    const int ticks = accumulator_.add((now - now_) * speed_ / 1000);
    now_ = now;
    tick_ = tick_ + Ticks{ticks};
    steer();
    return ticks;
}

// One late burst is a stall, which the wait budget covers. A run of them is a new route, or a server that dropped
// ticks.
void ClockSync::observe(Time sent_at, Tick used_at) {
    const FineTicks sample = FineTicks{used_at.value} - (sent_at - start_);
    outliers_ = offset_ && std::chrono::abs(sample - *offset_) > outlier ? outliers_ + 1 : 0;
    if (!offset_ || outliers_ >= outliers_to_believe) {
        offset_ = sample;
        samples_ = 1;
        outliers_ = 0;
    } else if (outliers_ == 0) {
        samples_ = std::min(samples_ + 1, samples_averaged);
        const FineTicks deviation = sample - *offset_;
        *offset_ += deviation / samples_;
        jitter_ += (std::chrono::abs(deviation) - jitter_) / samples_;
    }
}

FineTicks ClockSync::margin() const {
    return base_margin + (jitter_weight * std::max(FineTicks{0}, jitter_ - rounding_jitter));
}

void ClockSync::steer() {
    if (!offset_) return;
    FineTicks error = (now_ - start_) + *offset_ + margin() - time();
    if (std::chrono::abs(error) > jump_beyond || samples_ == 1) {
        const auto jump = std::chrono::round<Ticks>(error);
        tick_ = tick_ + jump;
        error -= jump;
    }
    speed_ =
        std::lround(1000 * (1 + std::clamp(error.count() * steering_per_tick_of_error, -most_steering, most_steering)));
}

void ClockSync::restart(Tick tick) {
    tick_ = tick;
    offset_.reset();
    speed_ = 1000;
}

Time ClockSync::next_tick_at() const { return now_ + (accumulator_.until_next() * 1000 / speed_) + Duration{2}; }

}  // namespace snake
