#include <doctest/doctest.h>

#include "client/netcode/prediction.hpp"
#include "tests/sim/links.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {

using namespace std::chrono_literals;

TEST_CASE("every turn is exact on each reference link") {
    for (const NamedLink& link : reference_links) {
        INFO(std::string{link.name});
        Simulation sim{1, one_room()};
        const SimPlayer& player = sim.join({.conditions = link.conditions});
        sim.run_for(300s);
        const TurnTally tally = player.tally();
        CHECK(tally.turns > 80);
        CHECK(tally.exact == tally.turns);
        CHECK(tally.held_ticks * 100 < tally.ticks * 4);
        CHECK(player.client->stats().turns_exact == player.client->stats().turns);
    }
}

TEST_CASE("at 30 frames a second, as on a phone that saves power, every turn is exact and the snake hardly waits") {
    for (const int drift_per_million : {-1000, 1000}) {  // so that the frames fall on every part of a tick
        Simulation sim{1, one_room()};
        const SimPlayer& player = sim.join({.conditions = {.delay = 25ms, .jitter = 5ms, .tcp = true},
                                            .frames_per_second = 30,
                                            .drift_per_million = drift_per_million,
                                            .drawn = true});
        sim.run_for(120s);
        const TurnTally tally = player.tally();
        CHECK(tally.turns > 30);
        CHECK(tally.exact == tally.turns);
        CHECK(tally.held_ticks * 100 < tally.ticks);
        CHECK(player.motion.backwards == 0);
    }
}

TEST_CASE("over TCP at 5% loss, among rivals, every turn is exact and the connection holds") {
    Simulation sim{1, one_room(Mode::arena, 6)};
    NetworkConditions link = reference_links[1].conditions;
    link.tcp = true;
    const SimPlayer& player = sim.join({.conditions = link});
    sim.run_for(600s);
    const TurnTally tally = player.tally();
    CHECK(tally.turns > 200);
    CHECK(tally.exact == tally.turns);
    CHECK(tally.held_ticks * 100 < tally.ticks * 8);
    CHECK(player.client->stats().resumes == 0);
}

TEST_CASE("on a good link a player sends an input for under half the ticks, and a spectator for about a quarter") {
    Simulation sim{1, one_room()};
    const SimPlayer& player = sim.join({.conditions = {.delay = 5ms}});
    const SimPlayer& spectator = sim.join({.conditions = {.delay = 5ms}, .join = {.spectate = true}});
    sim.run_for(60s);
    CHECK(player.client->stats().inputs < 15 * 60);
    CHECK(spectator.client->stats().inputs < 8 * 60);
    CHECK(sim.server().counters().waits == 0);
}

TEST_CASE("without waiting, a bad link misses turns, and the client counts them") {
    ServerSettings settings = one_room();
    settings.lag = {.wait_ticks = 0, .suspensions = 0};
    Simulation sim{1, settings};
    const SimPlayer& player = sim.join({.conditions = {.delay = 30ms, .blackout_spacing = 1s}});
    sim.run_for(300s);
    CHECK(player.tally().exact < player.tally().turns);
    CHECK(player.client->stats().turns_exact < player.client->stats().turns);
    CHECK(sim.server().counters().waits == 0);
    CHECK(sim.server().counters().suspensions == 0);
}

TEST_CASE("no drawn head goes backwards or jumps half a cell") {
    for (const int rate : {60, 144}) {
        CAPTURE(rate);
        ServerSettings settings = one_room(Mode::arena, 5);
        settings.rooms.begin()->second.setup.round_length = 100s;
        Simulation sim{2, settings};
        sim.add({.conditions = reference_links[1].conditions});
        const SimPlayer& player =
            sim.join({.conditions = reference_links[1].conditions, .frames_per_second = rate, .drawn = true});
        sim.run_for(240s);
        CHECK(player.motion.moves > 30'000);
        CHECK(player.motion.backwards == 0);
        CHECK(player.motion.overlaps == 0);
        CHECK(player.motion.longest_move <= 0.5F);
    }
}

TEST_CASE("a key shows in the next frame at any latency") {
    for (const Duration delay : {0ms, 100ms, 350ms}) {
        Simulation sim{3, one_room()};
        SimPlayer& player = sim.join({.conditions = {.delay = delay}, .strength = std::nullopt, .drawn = true});
        sim.run_until([&] {
            return player.client->prediction().snake() != nullptr &&
                   player.client->prediction().snake()->steps.value == 2;
        });
        const Direction key = clockwise(player.client->prediction().snake()->heading);
        REQUIRE(player.client->press(key));
        sim.run_for(17ms);
        CHECK(player.frame->snakes.at(0).eyes == key);
    }
}

TEST_CASE("the clock leads by half the round trip and about a tick and a half, also when it drifts") {
    for (const int drift : {-5000, 0, 5000}) {
        Simulation sim{4, one_room()};
        const SimPlayer& player = sim.join({.conditions = {.delay = 100ms}, .drift_per_million = drift});
        sim.run_for(20s);
        const Tick tick = sim.truth(player).tick;
        sim.run_until([&] { return sim.truth(player).tick > tick; });
        const double lead = player.client->own_time().count() - sim.truth(player).tick.value;
        CHECK(lead > 3.4);
        CHECK(lead < 5.8);
        CHECK(sim.server().counters().waits == 0);
        CHECK(std::chrono::abs(player.client->stats().round_trip - 200ms) < 35ms);
    }
}

TEST_CASE("the clock follows a route that gets much longer") {
    Simulation sim{5, one_room()};
    SimPlayer& player = sim.join();
    sim.run_for(5s);
    player.link.conditions.delay = 200ms;
    sim.run_for(6s);
    const std::uint64_t waits = sim.server().counters().waits;
    sim.run_for(20s);
    CHECK(sim.server().counters().waits == waits);
}

TEST_CASE("a server that stalls makes up 7 ticks and drops the rest") {
    Simulation sim{6, one_room()};
    const SimPlayer& player = sim.join();
    const Tick before = sim.truth(player).tick;
    sim.stall_server(2s);
    sim.run_for(2s);
    CHECK(sim.truth(player).tick - before == Ticks{7});
    CHECK(sim.server().counters().dropped_ticks == 53);
}

}  // namespace snake
