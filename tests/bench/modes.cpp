// The modes `paint` and `hill`: whether skill pays, whether any start is better, and what they cost in bytes.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include "tests/game/bot_game.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

// For each seat, the share of the rounds that it won, in percent. They are those of a party's default cup.
std::vector<double> shares_won(Mode mode, const std::vector<Strength>& strengths, int rounds) {
    RoomSettings room{.setup = {.mode = mode, .round_length = mixed_cup().round_length}, .fitted = true};
    room.setup.seats = static_cast<std::uint16_t>(strengths.size());
    std::vector<double> shares(strengths.size());
    for (int round = 0; round < rounds; ++round) {
        BotGame game{settings_of_round(room, 0, room.setup.seats).setup, static_cast<std::uint64_t>(round), strengths};
        while (!game.over()) game.tick();
        if (const auto winner = game.world.round.winner) shares[winner->value] += 100.0 / rounds;
    }
    return shares;
}

double bytes_a_second(Mode mode) {
    PartyOptions options = mixed_cup();
    options.mode = mode;
    options.mixed = false;
    Simulation sim{1};
    PlayerPlan plan{.conditions = {20ms}, .person = true, .witnessed = false, .screen = ScreenPlan{options}};
    SimPlayer& leader = sim.join(plan);
    plan.screen = ScreenPlan{};
    plan.join.room = leader.client->welcome()->room;
    while (sim.players.size() < 6) sim.join(plan);
    leader.client->command({PartyCommand::Action::start});
    const std::uint64_t before = leader.client->stats().bytes_received;
    sim.run_for(180s);
    return static_cast<double>(leader.client->stats().bytes_received - before) / 180;
}

}  // namespace
}  // namespace snake

int main() {
    using namespace snake;
    using enum Strength;
    fmt::print(
        "| Mode | `hard` beats `easy` | `hard` beats `normal` | Wins of each of four starts | Of six | Bytes, against "
        "`arena` |\n|---|---|---|---|---|---|\n");
    const double arena_bytes = bytes_a_second(Mode::arena);
    for (const Mode mode : {Mode::paint, Mode::hill}) {
        fmt::print("| `{}` | {:.0f}% | {:.0f}% | {:.1f}% | {:.1f}% | x{:.2f} |\n", name_of(mode),
                   shares_won(mode, {hard, easy}, 200)[0], shares_won(mode, {hard, normal}, 200)[0],
                   fmt::join(shares_won(mode, std::vector(4, normal), 1000), ", "),
                   fmt::join(shares_won(mode, std::vector(6, normal), 1500), ", "), bytes_a_second(mode) / arena_bytes);
    }
}
