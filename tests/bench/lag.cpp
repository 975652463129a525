// How many turns land where the player made them, on the reference links, over UDP and TCP.
#include <fmt/format.h>

#include "tests/sim/links.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr int top_speed = 3;

struct Played {
    TurnTally tally;
    std::uint64_t reconnects = 0;
};

// Alone, only what happens at top speed is counted. In company few lives last that long, so everything is.
Played play(const NetworkConditions& conditions, int rivals, LagSettings lag = {}) {
    Played played;
    for (std::uint64_t seed = 1; seed <= (rivals == 0 ? 30 : 10); ++seed) {
        ServerSettings settings = one_room(Mode::arena, rivals > 0 ? rivals + 1 : 0);
        settings.lag = lag;
        Simulation sim{seed, settings};
        const SimPlayer& player = sim.add({.conditions = conditions, .restless = true});
        sim.run_for(40min);
        played.tally += rivals == 0 ? player.tally(top_speed) : player.tally();
        played.reconnects += player.client->stats().resumes;
    }
    return played;
}

std::string missed(const TurnTally& tally) { return fmt::format("{} of {}", tally.turns - tally.exact, tally.turns); }

double percent_held(const TurnTally& tally) {
    return 100.0 * static_cast<double>(tally.held_ticks) / std::max(1.0, static_cast<double>(tally.ticks));
}

void print_link(NamedLink link, bool tcp) {
    link.conditions.tcp = tcp;
    const Played alone = play(link.conditions, 0);
    const Played company = play(link.conditions, 7);
    fmt::print("| {}{} | {} | {:.3f}% | {} | {:.3f}% | {} |\n", link.name, tcp ? ", TCP" : "", missed(alone.tally),
               percent_held(alone.tally), missed(company.tally), percent_held(company.tally),
               alone.reconnects + company.reconnects);
    static_cast<void>(std::fflush(stdout));
}

void print_turns() {
    fmt::print(
        "\n| Link | Turns missed alone | Ticks held | Missed among 7 bots | Ticks held | Reconnects |\n"
        "|---|---|---|---|---|---|\n");
    for (const NamedLink& link : reference_links) print_link(link, false);
    for (const NamedLink& link : {reference_links[1], reference_links[2]}) print_link(link, true);
    fmt::print("\nMissed alone at {}, without waiting: {}.\n", reference_links[1].name,
               missed(play(reference_links[1].conditions, 0, {.wait_ticks = 0, .suspensions = 0}).tally));
}

void print_rates() {
    fmt::print("\n| Mode | Snakes | Link | Updates a second | Inputs a second |\n|---|---|---|---|---|\n");
    for (const auto& [mode, snakes] :
         {std::pair{Mode::tron, 4}, {Mode::arena, 4}, {Mode::arena, 6}, {Mode::arena, 16}}) {
        for (const NamedLink& link : {NamedLink{"No delay", {}}, NamedLink{"60 ms", {30ms}}, reference_links[1]}) {
            constexpr auto length = 600s;
            Simulation sim{1, one_room(mode, snakes)};
            const SimPlayer& player = sim.add({.conditions = link.conditions, .witnessed = false});
            sim.run_for(length);
            const NetworkStats stats = player.client->stats();
            const auto rate = [&](std::uint64_t count) { return static_cast<double>(count) / length.count(); };
            fmt::print("| {} | {} | {} | {:.1f} | {:.1f} |\n", name_of(mode), snakes, link.name, rate(stats.updates),
                       rate(stats.inputs));
        }
    }
}

void print_motion() {
    fmt::print("| Frames a second | Head moves | Backwards | Longest, in cells |\n|---|---|---|---|\n");
    for (const int rate : {60, 144}) {
        Simulation sim{1, one_room(Mode::arena, 6)};
        sim.add({.conditions = reference_links[1].conditions});
        const SimPlayer& player =
            sim.add({.conditions = reference_links[1].conditions, .frames_per_second = rate, .drawn = true});
        sim.run_for(20min);
        fmt::print("| {} | {} | {} | {:.2f} |\n", rate, player.motion.moves, player.motion.backwards,
                   player.motion.longest_move);
    }
}

void print_recovery() {
    Duration slowest{};
    int runs = 0;
    for (Duration length = 200ms; length <= 25s; length += 310ms) {
        for (int kind = 0; kind < 6; ++kind, ++runs) {
            Simulation sim{static_cast<std::uint64_t>(runs), one_room()};
            SimPlayer& player = sim.join({.conditions = hundred_ms});
            sim.run_for(4s);
            player.link.cut(static_cast<Way>(kind % 3), sim.now(), length);
            sim.run_for(length);
            if (kind >= 3) player.link.change_address();

            // The last moment at which it was not current, since a new address is noticed only after a while.
            for (Duration since = 10ms; since < 3s; since += 10ms) {
                sim.run_for(10ms);
                if (!sim.current(player)) slowest = std::max(slowest, since);
            }
        }
    }
    fmt::print("\nThe slowest of {} recoveries from outages of 0.2 to 25 s, at 100 ms: {} ms.\n", runs, slowest / 1ms);
}

}  // namespace
}  // namespace snake

int main() {
    snake::print_motion();
    snake::print_recovery();
    snake::print_rates();
    snake::print_turns();
}
