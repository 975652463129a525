// Pickups and rotations over the network.
#include <doctest/doctest.h>

#include "tests/sim/links.hpp"
#include "tests/sim/simulated_cup.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

// Three rounds, with the real bot's turns checked against the server's.
CupPlan short_cup() {
    CupPlan plan{.people = 3, .player = {.conditions = reference_links[1].conditions, .compared_whole = true}};
    plan.options.rounds = 3;
    plan.options.round_length = 30s;
    return plan;
}

bool is_mirrored(const SimPlayer& player, Ticks from_now) {
    const Snake* snake = player.client->prediction().snake();
    const Tick own_tick{static_cast<std::uint32_t>(player.client->own_time().count())};
    return snake != nullptr && snake->state == SnakeState::moving && !player.client->prediction().has_waiting_turn() &&
           has_effect(snake->effects, PickupKind::mirror, own_tick + from_now);
}

}  // namespace

TEST_CASE("mirror reverses a person's keys once it acts, and never a program's") {
    for (const bool person : {true, false}) {
        ServerSettings settings = one_room(Mode::arena, 6);
        settings.rooms.begin()->second.setup.pickups = true;
        Simulation sim{1, settings};
        SimPlayer& player =
            sim.join({.conditions = hundred_ms, .screen = person ? std::optional{ScreenPlan{}} : std::nullopt});
        const auto right_turns_right = [&] {
            const Direction right = clockwise(player.client->prediction().next_heading());
            REQUIRE(player.client->press(right));
            return player.client->prediction().next_heading() == right;
        };
        sim.run_until([&] { return is_mirrored(player, Ticks{1}) && !is_mirrored(player, Ticks{0}); }, 20min);
        CHECK(right_turns_right());
        sim.run_until([&] { return is_mirrored(player, Ticks{0}); }, 20min);
        CHECK(right_turns_right() != person);
    }
}

TEST_CASE("changes of speed make no snake wait on a steady link") {
    ServerSettings settings = one_room(Mode::arena, 6);
    settings.rooms.begin()->second.setup.pickups = true;
    settings.lag.last_look = false;
    Simulation sim{1, settings};
    SimPlayer& player = sim.join({.conditions = {.delay = 120ms}});
    sim.run_for(5s);

    // A snake also waits when it is about to crash, or when a meal has made it faster, which no client predicts.
    std::map<PickupKind, int> ticks_under;
    int waits = 0;
    sim.on_server_tick = [&] {
        const World& world = sim.truth(player);
        const Snake* snake = sim.snake_of(player);
        if (snake == nullptr || snake->state != SnakeState::moving) return;
        for (const Effect& effect : snake->effects) ticks_under[effect.kind] += effect.acts_at(world.tick) ? 1 : 0;
        const bool waited = snake->due_at - snake->stepped_at > Ticks{interval_of(*snake)};
        const bool open_ahead = std::ranges::count_if(all_directions, [&](Direction way) {
                                    return world.board.at(world.board.neighbour(snake->head, way)).solid();
                                }) == 1;
        waits += waited && open_ahead && world.tick - snake->fed_at > Ticks{15} ? 1 : 0;
    };
    sim.run_for(6min);
    CHECK(ticks_under[PickupKind::overclock] > 200);
    CHECK(ticks_under[PickupKind::throttle] > 200);
    CHECK(waits == 0);
}

TEST_CASE("a mixed cup with pickups plays alike from one seed, and otherwise from another") {
    const CupFigures cup = play_cup(1, short_cup());
    REQUIRE(cup.rounds.size() == 3);
    CHECK(cup.rounds[0].mode != cup.rounds[1].mode);
    CHECK(play_cup(1, short_cup()).hash == cup.hash);
    CHECK(play_cup(2, short_cup()).hash != cup.hash);
}

TEST_CASE("outages all through a mixed cup with pickups cost no seat, and no replica differs") {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        CAPTURE(seed);
        Rng rng{seed};
        std::uint64_t resumes = 0;
        std::uint64_t joins = 0;
        const CupFigures cup = play_cup(seed, short_cup(), [&](Simulation& sim) {
            SimPlayer& victim = sim.players[static_cast<std::size_t>(rng.below(3))];
            if (rng.chance(25)) victim.link.cut(static_cast<Way>(rng.below(3)), sim.now(), rng.between(2, 40) * 100ms);
            if (rng.chance(10)) victim.link.change_address();
            resumes = std::max(resumes, victim.client->stats().resumes);
            joins = sim.server().counters().joins;
        });
        CHECK(cup.rounds.size() >= 3);
        CHECK(resumes > 0);
        CHECK(joins == 3);
    }
}

}  // namespace snake
