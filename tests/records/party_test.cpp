// Recordings of parties: teams, maps and speeds.
#include <doctest/doctest.h>

#include <set>

#include "server/records/verify.hpp"
#include "shared/replay/replay.hpp"
#include "tests/core/evening.hpp"
#include "tests/records/recorded.hpp"

namespace snake {

TEST_CASE("a party's round with teams, a map and a speed verifies, and no longer does at another speed") {
    for (const Mode mode : group_modes()) {
        CAPTURE(name_of(mode));
        RecordingServices services;
        const PartyOptions options{
            .mode = mode, .map = "cross", .speed = Speed::fast, .round_length = shortest_party_round, .teams = 3};
        Evening evening{options, {}, 1, &services};
        evening.guest("Bea");
        evening.send(evening.leader, PartyCommand::Action::start);
        evening.sim.run_until([&] { return evening.leader.client->result().has_value(); });

        const Bytes& file = services.files.front();
        const Verified verified = verify(file);
        CHECK(verified.summary.finished);
        CHECK(verified.standings.size() == 6);
        const auto slow_down = [](Record& record) {
            if (auto* house = std::get_if<HouseRules>(&record)) house->speed = Speed::slow;
        };
        CHECK_THROWS_AS(verify(forged(file, slow_down)), ReplayError);
    }
}

TEST_CASE("every round of a mixed cup verifies with its pickups, of which none is static while a screen is shared") {
    RecordingServices services;
    Evening evening{mixed_cup(), {}, 1, &services};
    bool shared = true;
    SUBCASE("two at one keyboard") { evening.guest("Bea", ScreenPlan{.companions = {"Cy"}}); }
    SUBCASE("a big screen") {
        arrive(evening.sim, {.name = "TV", .room = evening.room, .spectate = true}, ScreenPlan{.big_screen = true});
    }
    SUBCASE("a screen each") {
        evening.guest("Bea");
        shared = false;
    }
    evening.send(evening.leader, PartyCommand::Action::start);
    evening.sim.run_until([&] { return !room_of(evening.leader).champions.empty(); }, std::chrono::minutes{10});

    REQUIRE(services.files.size() == mixed_cup().rounds);
    std::set<PickupKind> taken;
    for (const Bytes& file : services.files) {
        CHECK(verify(file).summary.finished);
        const Replay replay{file};
        for (Ticks position{0}; position < replay.length(); ++position) {
            for (const Event& event : replay.delta_after(position).events) {
                if (const auto* pickup = std::get_if<event::PickupTaken>(&event)) taken.insert(pickup->kind);
            }
        }
        const auto backdate = [](Record& record) {
            if (auto* header = std::get_if<record::Header>(&record)) header->rules = 2;
        };
        CHECK_THROWS_AS(verify(forged(file, backdate)), ReplayError);
    }
    CHECK(taken.size() >= 3);
    CHECK(taken.contains(PickupKind::static_noise) != shared);
}

TEST_CASE("a cup's round in which one player is renamed and another quits verifies, with both as they ended") {
    RecordingServices recorder;
    Evening evening{{.round_length = shortest_party_round, .bots = 2, .rounds = 1}, {}, 1, &recorder};
    SimPlayer& quitter = evening.guest("Bo");
    evening.send(evening.leader, PartyCommand::Action::start);
    evening.sim.run_for(std::chrono::seconds{10});
    rename(evening.leader, "Di");
    quitter.client->leave();
    const RoundResult result = next_result(evening.sim, evening.leader);
    CHECK(result.places.back().left);
    CHECK(std::ranges::count(result.places, "Di", &Placing::name) == 1);
    CHECK(verify(recorder.files.back()).result == result);
}

}  // namespace snake
