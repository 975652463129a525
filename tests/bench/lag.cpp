// How many turns land where the player made them, on each reference link, with waiting and without.
#include <fmt/format.h>

#include "tests/sim/links.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t turns_wanted = 100'000;
constexpr int top_speed = 3;

// Only what happens at top speed is counted. The player is alone, since in company few lives last long enough.
TurnTally play(std::uint64_t seed, const NetworkConditions& conditions, LagSettings lag) {
    ServerSettings settings = one_room();
    settings.lag = lag;
    Simulation sim{seed, settings};
    const SimPlayer& player = sim.add({.conditions = conditions, .restless = true});
    sim.run_for(40min);
    return player.tally(top_speed);
}

double percent(std::uint64_t part, std::uint64_t whole) {
    return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

void print_turns() {
    fmt::print("| Link | Turns | Missed | Exact | Ticks held | Missed without waiting | Exact without waiting |\n");
    fmt::print("|---|---|---|---|---|---|---|\n");
    for (const NamedLink& link : reference_links) {
        TurnTally on;
        TurnTally off;
        for (std::uint64_t seed = 1; on.turns < turns_wanted; ++seed) {
            on += play(seed, link.conditions, {});
            off += play(seed, link.conditions, {.wait_ticks = 0, .suspensions = 0});
        }
        fmt::print("| {} | {} | {} | {:.3f}% | {:.3f}% | {} | {:.3f}% |\n", link.name, on.turns, on.turns - on.exact,
                   percent(on.exact, on.turns), percent(on.held_ticks, on.ticks),
                   fmt::format("{} of {}", off.turns - off.exact, off.turns), percent(off.exact, off.turns));
        static_cast<void>(std::fflush(stdout));
    }
}

void print_motion() {
    fmt::print("\n| Frames a second | Head moves | Backwards | Longest, in cells |\n|---|---|---|---|\n");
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
    snake::print_turns();
    snake::print_motion();
    snake::print_recovery();
}
