#include "client/netcode/clock_sync.hpp"

#include <cmath>

namespace snake {
namespace {

constexpr FineTicks most_margin{8};
constexpr FineTicks margin_step{0.25};
constexpr double late_share = 0.03;  // of inputs may come late, and the server's wait budget covers those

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

// A moving average that ignores outliers: a few are a stall, which the wait budget covers. A run of them is a new route
// or a server that dropped ticks, and restarts the average.
void ClockSync::observe(Time sent_at, Tick used_at) {
    const FineTicks sample = FineTicks{used_at.value} - (sent_at - start_);
    outliers_ = offset_ && std::chrono::abs(sample - *offset_) > outlier ? outliers_ + 1 : 0;
    if (!offset_ || outliers_ >= outliers_to_believe) {
        offset_ = sample;
        samples_ = 1;
        outliers_ = 0;
    } else if (outliers_ == 0) {
        samples_ = std::min(samples_ + 1, samples_averaged);
        *offset_ += (sample - *offset_) / samples_;
    }
}

// A running quantile: the margin settles where `late_share` of the deliveries take longer.
void ClockSync::observe_delivery(Time sent_at, Tick used_at) {
    if (!offset_) return;
    const bool late = FineTicks{used_at.value} - (sent_at - start_) - *offset_ > margin_;
    margin_ = std::clamp(margin_ + (margin_step * (late ? 1 - late_share : -late_share)), least_margin, most_margin);
}

// A small error is removed by running a little fast or slow. A large one, or the first, is removed by a jump.
void ClockSync::steer() {
    if (!offset_) return;
    FineTicks error = (now_ - start_) + *offset_ + margin_ - time();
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
