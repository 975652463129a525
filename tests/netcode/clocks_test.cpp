// The player's own clock, and the rivals'.
#include <doctest/doctest.h>

#include <cmath>
#include <utility>

#include "client/netcode/clock_sync.hpp"
#include "client/netcode/interpolation_clock.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr Duration frame_length = 10ms;

// A client whose datagrams reach the server's tick `offset` and the time since it started.
struct Syncing {
    Time start = Time{} + 1h;
    Time now = start;
    ClockSync clock{now};
    FineTicks offset{1000};

    [[nodiscard]] FineTicks reached() const { return offset + (now - start); }
    [[nodiscard]] Tick reached_tick(FineTicks late = {}) const {
        return Tick{static_cast<std::uint32_t>(std::lround((reached() + late).count()))};
    }
    [[nodiscard]] double error() const { return (clock.time() - clock.margin() - reached()).count(); }

    // Returns the furthest that the clock moved in a frame, in frames.
    double run_for(Duration length) {
        double furthest = 0;
        for (const Time end = now + length; now < end;) {
            const FineTicks before = clock.time();
            clock.observe(now, reached_tick());
            clock.advance(now += frame_length);
            furthest = std::max(furthest, std::abs((clock.time() - before) / frame_length));
        }
        return furthest;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Syncing, "the own clock runs free until the first ack, and is then a margin ahead at once") {
    CHECK(clock.advance(now += 100ms) == 3);
    CHECK(clock.tick() == Tick{3});
    run_for(frame_length);
    CHECK(std::abs(error()) <= 1);
    run_for(5s);
    CHECK(std::abs(error()) < 0.1);
}

TEST_CASE_FIXTURE(Syncing, "a small change of route is made up by running at most 5% fast") {
    run_for(5s);
    offset += FineTicks{2};
    const double fastest = run_for(5s);
    CHECK(fastest > 1.02);
    CHECK(fastest < 1.051);
    CHECK(std::abs(error()) < 0.1);
}

TEST_CASE_FIXTURE(Syncing, "nine late acks are a stall, and the tenth is a new route") {
    run_for(5s);
    offset += FineTicks{20};
    run_for(9 * frame_length);
    CHECK(error() < -19);
    run_for(frame_length);
    CHECK(std::abs(error()) <= 1);
}

TEST_CASE_FIXTURE(Syncing, "the margin covers deliveries that are often late, up to 8 ticks, and shrinks again") {
    run_for(5s);
    const auto deliver = [&](int one_in, FineTicks late) {
        for (int count = 0; count < 2000; ++count)
            clock.observe_delivery(now, reached_tick(count % one_in == 0 ? late : FineTicks{}));
        return clock.margin().count();
    };
    CHECK(deliver(100, FineTicks{4}) < 1.3);
    CHECK(deliver(10, FineTicks{4}) == doctest::Approx(4).epsilon(0.1));
    CHECK(deliver(1, FineTicks{30}) == 8);
    CHECK(deliver(1, FineTicks{}) == 1);
}

TEST_CASE_FIXTURE(Syncing, "a restart forgets the offset, and a tick is due when the clock says") {
    run_for(5s);
    clock.restart(Tick{7});
    clock.advance(now += 100ms);
    CHECK(clock.tick() == Tick{10});
    const Time due = clock.next_tick_at();
    CHECK(clock.advance(due - 1ms) == 0);
    CHECK(clock.advance(due) == 1);
}

TEST_CASE("the rivals' clock follows the ticks, and does not show jitter") {
    InterpolationClock clock{Tick{97}};
    FineTicks shown{97};
    for (std::uint32_t tick = 100; tick < 400; ++tick) {
        const Tick newest{tick % 5 == 0 ? tick - 1 : tick};
        const FineTicks before = std::exchange(shown, clock.advance(FineTicks{1}, newest));
        if (tick > 300) CHECK(std::abs((shown - before).count() - 1) < 0.06);
    }
    CHECK(std::abs(shown.count() - 400) < 1);
}

TEST_CASE("the rivals' clock stops 3 ticks into an outage, catches up at twice the speed, and skips a long way") {
    InterpolationClock clock{Tick{100}};
    for (int frame = 0; frame < 20; ++frame) clock.advance(FineTicks{1}, Tick{100});
    CHECK(clock.advance(FineTicks{1}, Tick{100}) == FineTicks{103});
    CHECK(clock.advance(FineTicks{1}, Tick{130}) == FineTicks{105});
    CHECK(clock.advance(FineTicks{1}, Tick{1000}) == FineTicks{955});
}

}  // namespace snake
