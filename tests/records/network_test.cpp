// Recordings of the real server, played over a simulated bad network.
#include <doctest/doctest.h>

#include "server/records/verify.hpp"
#include "shared/replay/recording.hpp"
#include "shared/replay/replay.hpp"
#include "tests/records/recorded.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

bool sees_results(const SimPlayer& player) {
    const World* world = player.client->world();
    return world != nullptr && world->round.phase == Phase::results;
}

World daily_board(std::uint64_t server_seed, Day day) {
    RecordingServices services;
    services.day = day;
    Simulation simulation{server_seed, one_room(Mode::daily), &services};
    const SimPlayer& player = simulation.join();
    simulation.run_for(500ms);
    return simulation.truth(player);
}

}  // namespace

TEST_CASE("a network game with loss, waits and a reconnect verifies to the scores that the players saw") {
    ServerSettings settings = one_room(Mode::arena, 5);
    settings.rooms["main"].setup.round_length = 40s;
    RecordingServices services;
    Simulation simulation{1, settings, &services};
    for (const char* name : {"Zoë", "Łukasz", "蛇"}) {
        simulation.join({.conditions = {75ms, 15ms, 50, 0, 5s}, .join = {.name = name}});
    }
    simulation.run_for(10s);
    SimPlayer& unlucky = simulation.players.front();
    unlucky.link.cut(Way::both, simulation.now(), 3s);
    unlucky.link.change_address();
    simulation.run_until([&] { return std::ranges::all_of(simulation.players, sees_results); });
    const Counters& counters = simulation.server().counters();
    CHECK((counters.waits > 0 && counters.suspensions > 0 && counters.resumes > 0));

    const Verified verified = verify(services.files.front());
    CHECK(verified.summary.finished);
    for (const SimPlayer& player : simulation.players) {
        const auto own = std::ranges::find(verified.standings, player.options.identity.public_key, &Standing::identity);
        REQUIRE(own != verified.standings.end());
        CHECK(own->name == player.options.join.lineup.players[0]->name);
        CHECK(own->score > 0);
        for (const Seat& seen : player.client->world()->seats) {
            if (!seen.played) continue;
            CHECK(std::ranges::any_of(verified.standings, [&](const Standing& standing) {
                return !standing.left && standing.name == seen.name && standing.score == seen.score;
            }));
        }
    }
}

TEST_CASE("a later round, and one with a pause, verify too") {
    ServerSettings settings = one_room(Mode::survival, 3);
    settings.rooms["main"].setup.round_length = 8s;
    RecordingServices services;
    Simulation simulation{2, settings, &services};
    SimPlayer& player = simulation.join();
    simulation.run_for(3s);
    player.client->set_paused(true);
    simulation.run_until([&] { return player.client->paused(); });
    player.client->set_paused(false);
    simulation.run_until([&] { return services.files.size() == 3; });
    for (const Bytes& file : {services.files.front(), *std::next(services.files.begin())}) {
        const Verified verified = verify(file);
        CHECK(verified.summary.finished);
        CHECK(std::ranges::count(verified.standings, player.options.identity.public_key, &Standing::identity) == 1);
    }
}

TEST_CASE("no round of an idle player in daily is kept") {
    struct CountingServices final : Services {
        std::unique_ptr<RoundObserver> observe(const RoundStart& start) override {
            return std::make_unique<Recording>(start, start.day, [this](const RoundChunk& chunk, ByteView /*bytes*/) {
                if (chunk.last) kept.push_back(chunk.wanted);
                return true;
            });
        }
        std::vector<bool> kept;
    } services;
    Simulation simulation{1, one_room(Mode::daily), &services};
    simulation.join({.strength = std::nullopt});
    simulation.run_for(120s);
    CHECK(services.kept.size() > 10);
    CHECK(std::ranges::count(services.kept, true) == 0);
}

TEST_CASE("two servers give the same daily board for a date, and another for the next") {
    const World one = daily_board(1, test_day);
    const World other = daily_board(2, test_day);
    CHECK(one.board == other.board);
    CHECK(one.walls != daily_board(1, test_day + std::chrono::days{1}).walls);
}

}  // namespace snake
