// Updates are left out on ticks without news. That must delay nothing, and nothing may take it for lag.
#include <doctest/doctest.h>

#include "tests/sim/links.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

// Without portals, whose times of use change on ticks when nothing moves.
ServerSettings four_snakes() {
    ServerSettings settings = one_room(Mode::arena, 4);
    settings.rooms.begin()->second.setup.portal_percent = 0;
    return settings;
}

// A player among three bots, who has had time to settle.
struct SmallRoom {
    explicit SmallRoom(const PlayerPlan& plan) : player{sim.join(plan)} { sim.run_for(10s); }

    double share_of_ticks_with_updates(Duration length) {
        const std::uint64_t before = player.client->stats().updates;
        sim.run_for(length);
        return static_cast<double>(player.client->stats().updates - before) / FineTicks{length}.count();
    }

    Simulation sim{1, four_snakes()};
    SimPlayer& player;
};

}  // namespace

TEST_CASE("a tick with news is sent at once, and no more than two in a row are left out") {
    SmallRoom room{{.frames_per_second = 240}};
    World before = room.sim.truth(room.player);
    int left_out = 0;
    for (int ticks = 0; ticks < 3000; ++ticks) {
        room.sim.run_until([&] { return room.sim.truth(room.player).tick > before.tick; });
        room.sim.run_for(5ms);
        const World& truth = room.sim.truth(room.player);
        const Ticks behind = truth.tick - room.player.client->world()->tick;
        before.tick = truth.tick;
        REQUIRE(behind <= Ticks{before == truth ? 2 : 0});
        if (behind > Ticks{0}) ++left_out;
        before = truth;
    }
    CHECK(left_out > 1000);
}

TEST_CASE("the listener hears of every tick, also of those that had no update of their own") {
    SmallRoom room{{}};
    const Tick first = room.player.client->world()->tick;
    const std::uint64_t heard = room.player.ticks_compared;
    CHECK(room.share_of_ticks_with_updates(60s) < 0.75);
    CHECK(Ticks{room.player.ticks_compared - heard} == room.player.client->world()->tick - first);
}

TEST_CASE("silence passes for neither loss nor delay, and opens no spare connection") {
    for (const bool tcp : {false, true}) {
        CAPTURE(tcp);
        SmallRoom room{{.conditions = {.delay = 30ms, .jitter = 5ms, .tcp = tcp}, .drift_per_million = 500}};
        CHECK(room.share_of_ticks_with_updates(120s) < 0.75);  // a spare would double it
        const NetworkStats stats = room.player.client->stats();
        CHECK(stats.loss == 0);
        CHECK(std::chrono::abs(stats.round_trip - 60ms) < 25ms);
        CHECK(stats.lead < FineTicks{3});
        CHECK(stats.resumes == 0);
    }
}

TEST_CASE("a player beside the server gets no last look for the ticks that were left out") {
    Simulation sim{1, one_room(Mode::tron)};
    for (int count = 0; count < 4; ++count) sim.add({.person = true, .witnessed = false});
    sim.run_for(300s);
    CHECK(sim.server().counters().waits == 0);
}

TEST_CASE("rivals are drawn as early and as smoothly in a quiet room as in one with news on every tick") {
    const auto motion_among = [](int snakes) {
        Simulation sim{1, one_room(Mode::arena, snakes)};
        const SimPlayer& player = sim.join({.conditions = hundred_ms, .drift_per_million = 500, .drawn = true});
        sim.run_for(70s);
        return player.motion;
    };
    const MotionWatch quiet = motion_among(2);
    const MotionWatch busy = motion_among(16);
    CHECK(std::chrono::abs((quiet.rival_delay / quiet.frames) - (busy.rival_delay / busy.frames)) < 5ms);
    CHECK(quiet.rival_stalls * busy.moves <= busy.rival_stalls * quiet.moves * 2);
    CHECK(quiet.backwards == 0);
}

TEST_CASE("while a link loses packets it gets an update on every tick, so that each loss heals with the next") {
    SmallRoom room{{.conditions = {.delay = 20ms, .loss_per_mille = 50}}};
    CHECK(room.share_of_ticks_with_updates(60s) > 0.92);
    CHECK(room.player.client->stats().loss == doctest::Approx(0.05).epsilon(0.05));
    room.player.link.conditions.loss_per_mille = 0;
    room.sim.run_for(15s);
    CHECK(room.share_of_ticks_with_updates(60s) < 0.75);
}

}  // namespace snake
