// A lobby or a pause costs few bytes, and the connection is no less steady for it.
#include <doctest/doctest.h>

#include "tests/sim/links.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

struct StillParty {
    explicit StillParty(PlayerPlan plan = {}) : guest{join_leader(std::move(plan))} {}

    SimPlayer& join_leader(PlayerPlan plan) {
        plan.join.room = leader.client->welcome()->room;
        SimPlayer& joined = sim.join(plan);
        sim.run_for(2s);
        return joined;
    }

    Ticks updates_to_guest_in(Duration length) {
        const std::uint64_t before = guest.client->stats().updates;
        sim.run_for(length);
        return Ticks{guest.client->stats().updates - before};
    }

    void start() {
        leader.client->command({PartyCommand::Action::start});
        sim.run_for(3s);
    }

    void pause() {
        leader.client->set_paused(true);
        sim.run_until([&] { return guest.client->paused(); });
    }

    Simulation sim{1};
    SimPlayer& leader = sim.join({.screen = ScreenPlan{.new_party = PartyOptions{}}});
    SimPlayer& guest;
};

}  // namespace

TEST_CASE_FIXTURE(StillParty, "a lobby and a pause have an update on under a third of the ticks") {
    CHECK(3 * updates_to_guest_in(10s) < 10s);
    start();
    CHECK(guest.client->stats().loss < 0.01);
    pause();
    CHECK(3 * updates_to_guest_in(10s) < 10s);
}

TEST_CASE("the worst link does not pass for an outage in a lobby or a pause") {
    StillParty party{{.conditions = reference_links[3].conditions}};
    party.sim.run_for(120s);
    party.start();
    party.pause();
    party.sim.run_for(120s);
    CHECK(party.guest.client->stats().resumes == 0);
}

TEST_CASE("a tab that wakes once a second keeps up with a lobby without keyframes") {
    StillParty party{{.frames_per_second = 1}};
    const std::uint64_t keyframes = party.sim.server().counters().keyframes;
    party.sim.run_for(30s);
    CHECK(party.sim.server().counters().keyframes == keyframes);
    CHECK(party.sim.truth(party.guest).tick - party.guest.client->world()->tick < 2s);
}

}  // namespace snake
