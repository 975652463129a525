// The player's own tick. It runs ahead of the server's by just enough that an input arrives before it is needed.
#pragma once

#include <optional>

#include "shared/base/accumulator.hpp"
#include "shared/game/types.hpp"

namespace snake {

class ClockSync {
public:
    explicit ClockSync(Time now) : start_{now}, now_{now} {}

    // Returns the ticks that have passed.
    int advance(Time now);

    // A datagram sent at `sent_at` was in time for the server's tick `used_at`, and not for the one before.
    // Comparing clocks this way, instead of correcting a reported error, leaves no delayed feedback to oscillate.
    void observe(Time sent_at, Tick used_at);

    // An input first sent at `sent_at` reached the server for the tick `used_at`, in that datagram or a later one.
    // The margin is set from these times, so it covers jitter, loss and the stalls of TCP alike.
    void observe_delivery(Time sent_at, Tick used_at);

    // Starts again from this tick, as for a new room or after a pause.
    void restart(Tick tick);

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] FineTicks time() const { return FineTicks{tick_.value + accumulator_.fraction()}; }
    [[nodiscard]] Time next_tick_at() const;

    // How far the clock is ahead of the tick that a datagram sent now would reach.
    [[nodiscard]] FineTicks margin() const { return margin_; }

private:
    // The server reads its socket once a tick, so a datagram that reaches tick N came half a tick early on average.
    // One more makes the tick and a half that a single loss needs.
    static constexpr FineTicks least_margin{1};

    void steer();

    Time start_;
    Time now_;
    Accumulator accumulator_;
    Tick tick_;
    std::int64_t speed_ = 1000;  // in thousandths

    std::optional<FineTicks> offset_;  // from local time to the tick that a datagram reaches, on average
    FineTicks margin_ = least_margin;
    int samples_ = 0;
    int outliers_ = 0;
};

}  // namespace snake
