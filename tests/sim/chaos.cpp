#include "tests/sim/chaos.hpp"

#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using Millis = std::chrono::milliseconds;
using Seconds = std::chrono::seconds;

void demand(bool condition, const char* what) {
    if (!condition) throw Violation{what};
}

ServerSettings random_settings(Rng& rng) {
    const Mode mode = rng.chance(30) ? Mode::arena : all_modes[rng.next() % all_modes.size()];
    ServerSettings settings = one_room(mode, rng.below(6));
    settings.lag.suspensions = 1000;  // a snake is never forced on, so every turn must be exact
    RoomSettings& room = settings.rooms.begin()->second;
    room.setup.round_length = Seconds{rng.between(8, 40)};
    room.setup.pickups = rng.chance(50);
    room.guards = rng.chance(50);
    room.bot_strength = Strength::easy;
    return settings;
}

PlayerPlan random_plan(Rng& rng) {
    const int delay = rng.between(0, 160);
    return {.conditions = {.delay = Millis{delay},
                           .jitter = Millis{rng.between(0, std::min(delay, 45))},
                           .loss_per_mille = rng.chance(70) ? rng.between(0, 200) : 0,
                           .duplicates_per_mille = rng.between(0, 100),
                           .blackout_spacing = Seconds{rng.chance(30) ? rng.between(2, 6) : 0}},
            .join = {.name = "chaos", .spectate = rng.chance(10)},
            .frames_per_second = rng.between(25, 75),
            .drift_per_million = rng.between(-10'000, 10'000),
            .strength = Strength::easy,
            .drawn = rng.chance(25),
            .miss_percent = rng.below(2) * 30,
            .screen = rng.chance(50) ? std::optional{ScreenPlan{.guard = GuardLevel::full}} : std::nullopt};
}

void strike(Simulation& sim, Rng& rng) {
    SimPlayer& victim = sim.players[static_cast<std::size_t>(rng.below(static_cast<int>(sim.players.size())))];
    const Millis length{rng.chance(60) ? rng.between(100, 1500) : rng.between(1500, 7000)};
    const int kind = rng.below(10);
    if (kind < 6) victim.link.cut(static_cast<Way>(kind % 3), sim.now(), length);
    if (kind >= 4 && kind < 7) victim.link.change_address();
    if (kind == 7) victim.freeze(length);
    if (kind == 8) sim.stall_server(length / 8);
    if (kind == 9 && sim.players.size() < 5) sim.add(random_plan(rng));
}

// The board and the lists must describe the same things, and nobody may hold two seats.
void check_world(const Simulation& sim) {
    demand(sim.server().player_count() <= sim.players.size(), "a player has a ghost");
    const SimPlayer& first = sim.players.front();
    const World& world = sim.truth(first);
    if (world.tick.value % 16 == 0) demand(restore(keyframe_of(world)) == world, "the world is not its own keyframe");
}

bool agrees(const Simulation& sim, SimPlayer& player) {
    // A newcomer that met an outage has rightly said that no server answers. Its player would try again.
    if (player.client->ending() && !player.client->welcome()) player.start();
    return sim.current(player) && *player.client->world() == sim.truth(player);
}

}  // namespace

ChaosResult run_chaos(std::uint64_t seed) {
    Rng rng{seed};
    ServerSettings settings = random_settings(rng);
    settings.lag.seat_time = Seconds{120};
    Simulation sim{rng.next(), settings};
    sim.join(random_plan(rng));
    sim.add(random_plan(rng));
    sim.on_server_tick = [&] { check_world(sim); };
    for (int blows = 0; blows < 8; ++blows) {
        sim.run_for(Millis{rng.between(200, 4000)});
        strike(sim, rng);
    }

    for (SimPlayer& player : sim.players) player.link.conditions = {};
    sim.run_for(Seconds{1});
    ChaosResult result;
    for (SimPlayer& player : sim.players) {
        sim.run_until([&] { return agrees(sim, player); }, Seconds{40});
        const TurnTally tally = player.tally();
        demand(tally.exact == tally.turns, "a turn was not made where the screen made it");
        demand(player.client->stats().turns_exact == player.client->stats().turns, "the client counts an inexact turn");
        result.tally += tally;
        result.ticks_compared += player.ticks_compared;
        result.resumes += player.client->stats().resumes;
    }
    demand(sim.server().counters().desyncs == 0, "the server counts a desync");
    result.final_hash = hash_of(sim.truth(sim.players.front()));
    return result;
}

}  // namespace snake
