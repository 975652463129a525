#include "server/core/delta_sender.hpp"

#include <doctest/doctest.h>

#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

// A client that has had its keyframe at tick 10.
struct Streaming {
    DeltaHistory history{.newest = Tick{10}};
    DeltaSender sender;

    Streaming() {
        sender.sent_keyframe(history.newest);
        acknowledge(10);
    }

    void acknowledge(std::uint32_t ack_tick, std::uint64_t ack_bits = 0) {
        sender.acknowledge({1, Tick{ack_tick}, ack_bits}, history.newest);
    }

    Selection tick(std::size_t bytes) {
        history.newest = next(history.newest);
        history.deltas[history.newest].assign(bytes, 0);
        return sender.select(history);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Streaming, "small deltas are repeated until they are acknowledged") {
    CHECK(tick(5).unreliable == 0b1);
    CHECK(tick(5).unreliable == 0b11);
    CHECK(tick(5).unreliable == 0b111);
    acknowledge(12);
    CHECK(tick(5).unreliable == 0b11);
}

TEST_CASE_FIXTURE(Streaming, "past the budget only what is reported missing is repeated, and once for each report") {
    for (int count = 0; count < 4; ++count) CHECK(tick(450).unreliable == 0b1);
    acknowledge(10, 0b110);
    CHECK(tick(450).unreliable == 0b10001);
    acknowledge(10, 0b1110);
    CHECK(tick(450).unreliable == 0b1);
    acknowledge(10, 0b111110);  // the repeat was lost as well
    CHECK(tick(450).unreliable == 0b1000001);
}

TEST_CASE_FIXTURE(Streaming, "a delta too big for a datagram goes reliably, once") {
    const Selection selection = tick(5000);
    CHECK(selection.reliable == 0b1);
    CHECK(selection.unreliable == 0);
    CHECK(tick(5).unreliable == 0b1);
}

TEST_CASE_FIXTURE(Streaming, "a client further behind than the history gets one keyframe at a time") {
    for (int count = 0; count < 64; ++count) tick(1);
    CHECK_FALSE(sender.needs_keyframe(history.newest));
    tick(1);
    CHECK(sender.needs_keyframe(history.newest));
    sender.sent_keyframe(history.newest);
    for (int count = 0; count < 200; ++count) tick(1);
    CHECK_FALSE(sender.needs_keyframe(history.newest));
}

TEST_CASE("a client keeps up with a room of 1,000 snakes on a lossy link without another keyframe") {
    using namespace std::chrono_literals;
    ServerSettings settings = one_room(Mode::arena, 1000);
    settings.rooms.begin()->second.setup.seats = 1000;
    Simulation sim{1, settings};
    const SimPlayer& player = sim.join({.conditions = {.delay = 50ms, .jitter = 5ms, .loss_per_mille = 50}});
    sim.run_for(20s);
    sim.run_until([&] { return sim.current(player); }, 2s);
    CHECK(player.ticks_compared > 550);
    CHECK(sim.server().counters().keyframes == 1);
    CHECK(player.tally().exact == player.tally().turns);
}

}  // namespace snake
