// The guard: who has how many saves, and that each keeps a snake alive for all to see.
#include "tests/core/evening.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

void set_guard(SimPlayer& player, GuardLevel level, Slot slot = 0) {
    Lineup lineup = player.client->lineup();
    lineup.players[slot].value().guard = level;
    player.client->set_lineup(lineup);
}

Saves saves_seen(const SimPlayer& viewer, const SimPlayer& player, Slot slot = 0) {
    return viewer.client->saves_of(player.client->seat(slot).value());
}

}  // namespace

TEST_CASE("a guard turns from each wall until its saves are gone, everyone sees them go, and a new life refills them") {
    Evening party{{.mode = Mode::paint, .width = 30, .height = 24, .bots = 0}};
    SimPlayer& child = party.guest("Bo");
    party.leader.client->set_hidden(true);
    child.steered = false;
    set_guard(child, GuardLevel::full);
    party.send(party.leader, Action::start);
    const int full = traits_of(Mode::paint).most_saves;
    for (int left = full; left >= 0; --left)
        party.sim.run_until([&] { return saves_seen(party.leader, child).left == left; }, 10s);
    CHECK(party.sim.seat_of(child).life == 1);
    party.sim.run_until([&] { return party.sim.seat_of(child).life == 2; }, 10s);
    CHECK(std::cmp_equal(child.tally().turns, full));
    CHECK(child.tally().exact == child.tally().turns);
    party.settle();
    CHECK(saves_seen(party.leader, child).left == full);
}

TEST_CASE("a guard overrules a key that would kill, for any player at a screen") {
    Evening party{{.mode = Mode::paint, .bots = 0}};
    SimPlayer& screen = party.guest("Bo", ScreenPlan{.companions = {"Cy"}});
    screen.steered = false;
    party.send(party.leader, Action::start);
    const Prediction& prediction = screen.client->prediction(1);
    party.sim.run_until([&] { return prediction.snake()->steps > Step{1}; });
    Direction key = prediction.snake()->heading;
    for (int turns = 0; turns < 3; ++turns) screen.client->press(key = clockwise(key), 1);  // into its own body
    party.sim.run_for(1s);
    CHECK(party.sim.truth(screen).snake_of(screen.client->seat(1).value()) != nullptr);
    CHECK(saves_seen(party.leader, screen, 1).left == 0);
    CHECK(saves_seen(party.leader, screen, 0).left == 1);
}

TEST_CASE("an automatic guard has one save at first, and then from none for the leader to the most for the last") {
    Evening party{{.mode = Mode::tron, .width = 20, .height = 20, .bots = 0, .rounds = 3}};
    SimPlayer& loser = party.guest("Bo");
    loser.steered = false;
    CHECK(saves_seen(loser, loser).each_life == 1);
    CHECK(saves_seen(loser, party.leader).each_life == 1);
    party.send(party.leader, Action::start);
    next_result(party.sim, loser);
    party.settle();
    CHECK(saves_seen(loser, loser).each_life == traits_of(Mode::tron).most_saves);
    CHECK(saves_seen(loser, party.leader).each_life == 0);
    set_guard(loser, GuardLevel::off);
    party.settle();
    CHECK(saves_seen(party.leader, loser).each_life == 0);
}

TEST_CASE(
    "nobody has a guard once the leader has turned them off, nor has a program, nor anyone in a room that ranks") {
    Evening party;
    SimPlayer& program = party.guest("bot", std::nullopt);
    SimPlayer& ranked = arrive(party.sim, {.name = "Bo"});
    for (SimPlayer* player : {&party.leader, &program, &ranked}) set_guard(*player, GuardLevel::full);
    party.settle();
    CHECK(saves_seen(program, party.leader).each_life > 0);
    CHECK(saves_seen(program, program).each_life == 0);
    CHECK(saves_seen(ranked, ranked).each_life == 0);
    party.choose(party.leader, {.guards = false});
    CHECK(saves_seen(program, party.leader).each_life == 0);
    CHECK_FALSE(as_played({.guards = true}).ranked);
}

}  // namespace snake
