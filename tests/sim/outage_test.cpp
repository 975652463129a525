#include <doctest/doctest.h>

#include "client/netcode/prediction.hpp"
#include "tests/sim/links.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

SimPlayer& join_and_move(Simulation& sim) {
    SimPlayer& player = sim.join({.conditions = hundred_ms});
    sim.run_until([&] { return sim.snake_of(player) != nullptr && sim.snake_of(player)->eaten >= 2; });
    return player;
}

// Runs the outage and the 1.5 s after it, by when the replica must be current.
void suffer(Simulation& sim, SimPlayer& player, Way way, Duration length, bool new_address) {
    player.link.cut(way, sim.now(), length);
    sim.run_for(length);
    if (new_address) player.link.change_address();
    sim.run_for(1500ms);
    CHECK(sim.current(player));
}

void check_plays_on(Simulation& sim, SimPlayer& player) {
    const std::uint64_t turns = player.tally().turns;
    sim.run_until([&] { return player.tally().turns > turns + 5; });
    CHECK(player.tally().exact == player.tally().turns);
    CHECK(sim.server().player_count() == 1);
    CHECK(sim.server().counters().joins == 1);
}

void for_each_kind_of_outage(auto&& test) {
    for (const Way way : {Way::up, Way::down, Way::both}) {
        for (const bool new_address : {false, true}) {
            CAPTURE(static_cast<int>(way));
            CAPTURE(new_address);
            test(way, new_address);
        }
    }
}

}  // namespace

TEST_CASE("an outage costs no snake, score, seat or turn") {
    std::uint64_t seed = 0;
    std::uint64_t replayed = 0;
    for (const Duration length : {200ms, 450ms, 700ms, 1500ms, 3000ms, 6000ms, 12'000ms, 25'000ms}) {
        for_each_kind_of_outage([&](Way way, bool new_address) {
            CAPTURE(length.count());
            Simulation sim{++seed, one_room()};
            SimPlayer& player = join_and_move(sim);
            const Seat before = sim.seat_of(player);
            const auto seat = player.client->seat();
            suffer(sim, player, way, length, new_address);
            CHECK(player.client->seat() == seat);
            check_plays_on(sim, player);
            CHECK(sim.seat_of(player).life == before.life);
            CHECK(sim.seat_of(player).score >= before.score);
            replayed += player.client->stats().turns_replayed;
        });
    }
    CHECK(replayed > 10);
}

TEST_CASE("nor does a second outage at any point of the resume") {
    for (Duration gap = 50ms; gap < 900ms; gap += 60ms) {
        for_each_kind_of_outage([&](Way way, bool new_address) {
            for (const Duration length : {200ms, 2500ms}) {
                CAPTURE(gap.count());
                CAPTURE(length.count());
                Simulation sim{1, one_room()};
                SimPlayer& player = join_and_move(sim);
                player.link.cut(Way::both, sim.now(), 2s);
                player.link.change_address();
                sim.run_for(2s + gap);
                suffer(sim, player, way, length, new_address);
                check_plays_on(sim, player);
                CHECK(sim.seat_of(player).life == 1);
            }
        });
    }
}

TEST_CASE("nor one during a countdown, a death or a round change") {
    for_each_kind_of_outage([](Way way, bool new_address) {
        ServerSettings settings = one_room();
        settings.rooms.begin()->second.setup.round_length = 150s;
        Simulation sim{2, settings};
        SimPlayer& player = sim.join({.conditions = hundred_ms});
        sim.run_until([&] { return player.client->prediction().snake() != nullptr; });
        suffer(sim, player, way, 4s, new_address);
        check_plays_on(sim, player);
        CHECK(sim.seat_of(player).life == 1);

        player.steered = false;
        sim.run_until([&] { return sim.snake_of(player) == nullptr; });
        player.steered = true;
        const std::uint32_t score = sim.seat_of(player).score;
        suffer(sim, player, way, 4s, new_address);
        check_plays_on(sim, player);
        CHECK(sim.seat_of(player).life == 2);
        CHECK(sim.seat_of(player).score >= score);

        sim.run_until([&] { return round_time_left(sim.truth(player)) <= Ticks{5}; }, 150s);
        const std::uint32_t life = sim.seat_of(player).life;
        suffer(sim, player, way, 9s, new_address);
        check_plays_on(sim, player);
        CHECK(sim.truth(player).round.number == 2);
        CHECK(sim.seat_of(player).life == life + 1);
    });
}

TEST_CASE("the path steered in an outage is drawn, and then followed") {
    Simulation sim{3, one_room()};
    SimPlayer& player = sim.join({.conditions = hundred_ms, .strength = std::nullopt, .drawn = true});
    const Prediction& prediction = player.client->prediction();
    sim.run_until([&] { return sim.snake_of(player) != nullptr && sim.snake_of(player)->steps.value == 1; });
    player.link.cut(Way::both, sim.now(), 3s);
    sim.run_for(300ms);
    const Direction heading = prediction.snake()->heading;
    REQUIRE(player.client->press(clockwise(heading)));
    REQUIRE(player.client->press(heading));
    sim.run_for(1s);
    CHECK(player.client->state() == ConnectionState::lost);

    const std::vector<Cell> steered = player.frame->replay_path;
    REQUIRE(steered.size() >= 3);

    sim.run_until([&] { return player.frame->snapped_back; });
    const std::vector<Cell> path = player.frame->replay_path;
    REQUIRE(path.size() >= 3);
    CHECK_FALSE(std::ranges::search(steered, path).empty());
    for (const Cell cell : path) sim.run_until([&] { return sim.snake_of(player)->head == cell; }, 3s);
    CHECK(player.client->stats().turns_replayed == 2);
}

TEST_CASE("a client that freezes for 5 s comes back to a living snake") {
    Simulation sim{4, one_room()};
    SimPlayer& player = join_and_move(sim);
    player.freeze(5s);
    sim.run_for(6500ms);
    CHECK(sim.current(player));
    check_plays_on(sim, player);
    CHECK(sim.seat_of(player).life == 1);
}

TEST_CASE("one that freezes at any point of joining gets in") {
    for (Duration after = 40ms; after < 600ms; after += 40ms) {
        for (const Duration length : {6s, 21s}) {  // the second outlasts a cookie
            CAPTURE(after.count());
            CAPTURE(length.count());
            Simulation sim{4, one_room()};
            SimPlayer& player = sim.add({.conditions = hundred_ms});
            sim.run_for(after);
            player.freeze(length);
            sim.run_for(length);
            sim.run_until([&] { return sim.current(player); }, 4s);
            CHECK(sim.server().counters().joins == 1);
        }
    }
}

TEST_CASE("a killed client gets its snake back with its token") {
    for (const Duration away : {10ms, 3000ms, 20'000ms}) {
        Simulation sim{5, one_room()};
        SimPlayer& player = join_and_move(sim);
        const Step steps = sim.snake_of(player)->steps;
        player.kill();
        sim.run_for(away);
        player.start();
        sim.run_until([&] { return sim.snake_of(player)->steps - steps > 4; });
        CHECK(player.client->resumed());
        CHECK(sim.seat_of(player).life == 1);
        CHECK(sim.server().player_count() == 1);
    }
}

TEST_CASE("so does one that is killed before the server has any input from it") {
    Simulation sim{5, one_room()};
    SimPlayer& player = sim.add({.conditions = hundred_ms});
    sim.run_until([&] { return player.client->welcome().has_value(); });
    player.kill();
    sim.run_for(3s);
    player.start();
    sim.run_until([&] { return sim.current(player); });
    CHECK(player.client->resumed());
    CHECK(player.notices.empty());
    CHECK(sim.server().counters().joins == 1);
}

TEST_CASE("a token works only with its identity, and an identity only with its token") {
    Simulation sim{6, one_room()};
    const SimPlayer& owner = join_and_move(sim);
    SimPlayer& other = sim.add();
    SUBCASE("stolen token") { other.options.join.token = owner.options.join.token; }
    SUBCASE("second window") { other.options.identity = owner.options.identity; }
    other.start();
    sim.run_until([&] { return sim.current(other); });
    CHECK_FALSE(other.client->resumed());
    CHECK(other.client->seat() != owner.client->seat());
    CHECK(sim.current(owner));
    CHECK(owner.client->stats().resumes == 0);
}

TEST_CASE("a held seat does not respawn, and after its time the client says that it expired") {
    Simulation sim{7, one_room()};
    sim.join({.join = {.spectate = true}});
    SimPlayer& player = sim.join({.strength = std::nullopt});
    sim.run_until([&] { return sim.seat_of(player).played && sim.snake_of(player) == nullptr; });
    player.link.cut(Way::both, sim.now(), 35s);
    sim.run_for(29s);
    CHECK(sim.seat_of(player).away);
    CHECK(sim.seat_of(player).life == 1);
    sim.run_for(3s);
    CHECK(sim.server().player_count() == 1);
    sim.run_until([&] { return !player.notices.empty() && sim.current(player); });
    CHECK(player.notices[0].code == NoticeCode::seat_expired);
}

TEST_CASE("after a restart of the server the client says so and joins afresh") {
    Simulation sim{8, one_room()};
    SimPlayer& player = join_and_move(sim);
    sim.restart_server();
    sim.run_until([&] { return !player.notices.empty() && sim.current(player); }, 3s);
    CHECK(player.notices[0].code == NoticeCode::server_restarted);
    check_plays_on(sim, player);
}

TEST_CASE("between its welcome and its keyframe, a new seat is not taken for one of the old world") {
    int frames_between = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Simulation sim{seed, one_room()};
        const SimPlayer& player =
            sim.join({.conditions = {.delay = 20ms, .jitter = 15ms, .loss_per_mille = 200}, .drawn = true});
        sim.restart_server();
        sim.run_until([&] {
            if (player.client->world() != nullptr) return !player.notices.empty();
            ++frames_between;
            REQUIRE_FALSE(player.frame->own);
            return false;
        });
    }
    CHECK(frames_between > 0);
}

TEST_CASE("a client that misses the welcome of a restarted server still gives up its old world") {
    Simulation sim{8, one_room()};
    SimPlayer& player = join_and_move(sim);
    sim.run_for(60s);
    sim.restart_server();
    sim.run_until([&] { return sim.server().player_count() == 1; });
    player.link.change_address();
    sim.run_until([&] { return !player.notices.empty() && sim.current(player); }, 5s);
    CHECK(sim.server().counters().resumes == 1);
    CHECK(player.notices[0].code == NoticeCode::server_restarted);
}

TEST_CASE("leaving on a lossy link frees the seat at once") {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Simulation sim{seed, one_room()};
        SimPlayer& player = sim.join({.conditions = {.delay = 20ms, .loss_per_mille = 200}});
        player.client->leave();
        player.kill();
        sim.run_for(1s);
        CHECK(sim.server().player_count() == 0);
    }
}

TEST_CASE("a whole LAN party behind one address resumes at once, again and again") {
    Simulation sim{9, one_room()};
    for (int count = 0; count < sim.settings.per_address; ++count)
        sim.add({.conditions = hundred_ms, .strength = Strength::easy, .ip = loopback_ip});
    for (int times = 0; times < 4; ++times) {
        sim.run_for(2s);
        for (SimPlayer& player : sim.players) {
            CHECK(sim.current(player));
            player.link.cut(Way::both, sim.now(), 6s);
        }
        sim.run_for(6s);
    }
    CHECK(sim.server().counters().refusals == Counters{}.refusals);
}

}  // namespace snake
