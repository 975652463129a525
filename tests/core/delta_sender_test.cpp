#include "server/core/delta_sender.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <ranges>

#include "tests/sim/links.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

// A client that has had its keyframe at tick 10.
struct Streaming {
    DeltaHistory history{100};
    DeltaSender sender;

    Streaming() {
        history.add(Tick{10});
        sender.sent_keyframe(history.newest());
        acknowledge(10);
    }

    void acknowledge(std::uint32_t ack_tick, std::uint64_t ack_bits = 0) {
        sender.acknowledge({1, Tick{ack_tick}, ack_bits}, history.newest());
    }

    Selection tick(std::size_t bytes) {
        history.add(next(history.newest())).assign(bytes, 0);
        return sender.select(history);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Streaming, "small deltas are repeated until they are acknowledged") {
    CHECK(tick(5).unreliable.included == 0b1);
    CHECK(tick(5).unreliable.included == 0b11);
    CHECK(tick(5).unreliable.included == 0b111);
    acknowledge(12);
    CHECK(tick(5).unreliable.included == 0b11);
}

TEST_CASE_FIXTURE(Streaming, "past the budget only what is reported missing is repeated, and once for each report") {
    for (int count = 0; count < 4; ++count) CHECK(tick(450).unreliable.included == 0b1);
    acknowledge(10, 0b110);
    CHECK(tick(450).unreliable.included == 0b10001);
    acknowledge(10, 0b1110);
    CHECK(tick(450).unreliable.included == 0b1);
    acknowledge(10, 0b111110);  // the repeat was lost as well
    CHECK(tick(450).unreliable.included == 0b1000001);
}

TEST_CASE_FIXTURE(Streaming, "a delta too big for a datagram goes reliably, once") {
    const Selection selection = tick(5000);
    CHECK(selection.reliable.included == 0b1);
    CHECK(selection.unreliable.included == 0);
    CHECK(tick(5).unreliable.included == 0b1);
}

TEST_CASE_FIXTURE(Streaming, "a client further behind than the history gets one keyframe at a time") {
    for (int count = 0; count < history.length().count(); ++count) tick(1);
    CHECK_FALSE(sender.needs_keyframe(history));
    tick(1);
    CHECK(sender.needs_keyframe(history));
    sender.sent_keyframe(history.newest());
    for (int count = 0; count < 200; ++count) tick(1);
    CHECK_FALSE(sender.needs_keyframe(history));
}

TEST_CASE_FIXTURE(Streaming, "deltas that pass while a keyframe is on its way follow it, a window at a time") {
    sender.sent_keyframe(history.newest());
    for (int count = 0; count < 64; ++count) CHECK(tick(200).unreliable.included != 0);
    for (int count = 0; count < 30; ++count)
        CHECK(tick(200).unreliable == DeltaSet{Tick{75U + static_cast<unsigned>(count)}});

    acknowledge(20, (std::uint64_t{1} << 54U) - 2);  // it has all up to 74 but 21
    CHECK_FALSE(sender.needs_keyframe(history));
    const Selection selection = tick(200);
    CHECK(selection.backlog[0] == DeltaSet{Tick{84}, 0b11111'00000});
    CHECK(selection.backlog[1] == DeltaSet{Tick{84}, 0b11111});
    CHECK(std::bit_width(tick(200).backlog[0].included) == 64);
}

TEST_CASE("at 300 ms and 20% loss, a room of 1,000 gives a player nearly as many ticks as a room of 16") {
    using namespace std::chrono_literals;
    const auto ticks_received = [](std::uint16_t seats) {
        ServerSettings settings = one_room(Mode::arena, seats);
        settings.rooms.begin()->second.setup.seats = seats;
        settings.rooms.begin()->second.bot_strength = Strength::easy;
        Simulation sim{1, settings};
        sim.join({.join = {.spectate = true}});
        sim.run_for(3s);
        for (int count = 0; count < 4; ++count) sim.add({.conditions = reference_links[3].conditions});
        sim.run_for(30s);
        CHECK(sim.server().counters().keyframes <= sim.players.size() + 1);
        std::uint64_t ticks = 0;
        for (const SimPlayer& player : sim.players | std::views::drop(1)) ticks += player.client->stats().ticks;
        return ticks;
    };
    CHECK(10 * ticks_received(1000) > 9 * ticks_received(16));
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
