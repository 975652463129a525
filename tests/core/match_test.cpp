// Matches, waiting for players, and results.
#include "tests/core/evening.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

// Each name with its wins in this match, its matches and its rounds.
std::string wins_in(const RoomState& state) {
    std::string text;
    for (const Member& one : state.roster) {
        text += one.name;
        for (const std::uint32_t count : {one.score.wins, one.totals.matches, one.totals.rounds})
            text += " " + std::to_string(count);
        text += ". ";
    }
    return text;
}

}  // namespace

TEST_CASE(
    "a match goes to the first with enough wins, who keeps them through a new seat, and all may ask for another") {
    Evening party;
    SimPlayer& winner = party.guest("Bo");
    party.leader.steered = false;
    party.send(party.leader, PartyCommand::Action::start);
    const RoundResult first = next_result(party.sim, party.leader);
    CHECK(first.winner()->player == member_id(winner));
    CHECK(first.champions.empty());
    CHECK(first.places.at(0).wins == 1);
    CHECK(first.places.at(1).name == "Ada");

    winner.client->leave();
    party.settle();
    CHECK(party.leader.client->world()->round.winner);  // the win stays on show
    SimPlayer& back = arrive(party.sim, {.name = "Bo", .room = party.room}, ScreenPlan{}, winner.options.identity);
    CHECK(names_of(next_result(party.sim, party.leader).champions) == "Bo");
    party.sim.run_for(30s);
    CHECK(room_of(back).waiting);
    CHECK(names_of(room_of(back).champions) == "Bo");
    CHECK(wins_in(room_of(back)) == "Bo 2 1 2. Ada 0 0 0. ");

    party.send(back, PartyCommand::Action::ready);
    party.send(party.leader, PartyCommand::Action::ready);
    CHECK_FALSE(room_of(back).waiting);
    CHECK(wins_in(room_of(back)).starts_with("Bo 0 1 2."));
}

TEST_CASE("a team's wins take the match") {
    PartyOptions options = quick_match;
    options.teams = 2;
    Evening party{options};
    party.leader.steered = false;
    party.guest("Bo");
    party.send(party.leader, PartyCommand::Action::start);
    CHECK(winner_name(next_result(party.sim, party.leader)) == "Blue team");
    CHECK(names_of(next_result(party.sim, party.leader).champions) == "Blue team");
    party.settle();
    CHECK(room_of(party.leader).teams.at(0).wins == 0);
    CHECK(room_of(party.leader).teams.at(1).wins == 2);
}

TEST_CASE("once no person is alive, a party's round ends within 5 s") {
    Evening party{{.mode = Mode::survival, .bots = 4}};
    party.leader.steered = false;
    party.send(party.leader, PartyCommand::Action::start);
    party.sim.run_until([&] { return party.sim.snake_of(party.leader) == nullptr; });
    party.sim.run_for(5s);
    CHECK(party.leader.client->result().value().places.back().name == "Ada");
}

TEST_CASE("a dedicated room waits for min_players with no snakes, and begins another match by itself") {
    ServerSettings settings = one_room(Mode::tron);
    RoomSettings& room = settings.rooms["main"];
    room.min_players = 2;
    room.wins = 1;
    Simulation sim{1, settings};
    const SimPlayer& first = sim.join({.join = {.name = "first"}, .strength = std::nullopt});
    sim.join({.join = {.name = "watcher", .spectate = true}});
    sim.run_for(10s);
    CHECK(first.client->world()->tick.value > 290);
    CHECK(first.client->world()->round.number == 0);
    CHECK(room_of(first).waiting);

    SimPlayer& second = sim.join({.join = {.name = "second"}});
    CHECK(names_of(next_result(sim, first).champions) == "second");
    sim.run_until([&] { return second.client->result().has_value(); }, 1s);
    CHECK(winner_name(second.client->result().value()) == "second");
    CHECK(next_result(sim, first).places.front().wins == 1);
    second.client->leave();
    sim.run_for(30s);
    CHECK(first.client->world()->round.number == 0);
}

TEST_CASE("a room that stops for want of players says who is missing, and goes on when they are back") {
    ServerSettings settings = one_room(Mode::tron);
    settings.rooms["main"].min_players = 2;
    Simulation sim{1, settings};
    const SimPlayer& first = sim.join({.join = {.name = "first"}, .strength = std::nullopt});
    SimPlayer& second = sim.join({.join = {.name = "second"}});
    sim.run_for(2s);
    second.kill();
    sim.run_until([&] { return room_of(first).waiting; }, 25s);
    sim.run_for(1s);
    CHECK(was_told(first, "second is away. No round begins until 2 players can play."));
    open_again(sim, second, "");
    sim.run_until([&] { return sim.truth(first).round.spawns == 2; }, 2s);
    second.client->leave();
    sim.run_until([&] { return was_told(first, "second has left. No round begins"); }, 25s);
}

TEST_CASE("daily ignores min_players, wins, cups, pickups, teams, speed and map") {
    RoomSettings wanted{.setup = {.mode = Mode::daily, .teams = 2, .pickups = true},
                        .speed = Speed::fast,
                        .map = built_in_maps().front(),
                        .min_players = 3,
                        .wins = 2,
                        .rounds = 3,
                        .rotation = {{Mode::tron}}};
    CHECK(as_played(wanted) == as_played({.setup = {.mode = Mode::daily}}));
}

TEST_CASE("a win stays on show when the winner leaves on the last tick, or is a bot that gives up its seat") {
    ServerSettings settings = one_room(Mode::arena, 2);
    settings.rooms["main"].setup.round_length = 20s;
    Simulation sim{1, settings};
    const SimPlayer& watcher = sim.join({.join = {.name = "watcher", .spectate = true}});
    SUBCASE("a bot") {
        const std::string winner = winner_name(next_result(sim, watcher));
        sim.join();
        sim.join();
        sim.run_for(1s);
        const World& world = *watcher.client->world();
        CHECK(world.seats.at(world.round.winner.value().value).name == winner);
    }
    SUBCASE("a person") {
        const SimPlayer& leader = sim.join({.join = {.name = "leader"}});
        sim.join({.strength = std::nullopt});
        sim.run_until([&] { return round_time_left(sim.truth(watcher)) == Ticks{0}; });
        sim.server().dismiss(leader.id.value(), {});
        CHECK(winner_name(next_result(sim, watcher)) == "leader");
    }
}

}  // namespace snake
