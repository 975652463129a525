// Matches, waiting for players, and results.
#include "tests/core/evening.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

std::vector<TallyRow> wins_in(const RoomState& state) {
    std::vector<TallyRow> rows;
    rows.reserve(state.tally.size());
    for (const TallyRow& row : state.tally) rows.push_back({row.name, row.wins, row.matches, row.rounds, row.kills});
    return rows;
}

}  // namespace

TEST_CASE(
    "a match goes to the first with enough wins, who keeps them through a new seat, and all may ask for another") {
    Evening party;
    SimPlayer& winner = party.guest("Bo");
    party.leader.steered = false;
    party.send(party.leader, PartyCommand::Action::start);
    const RoundResult first = next_result(party.sim, party.leader);
    CHECK(first.winner == "Bo");
    CHECK(first.match_winner.empty());
    CHECK(first.places.at(0).wins == 1);
    CHECK(first.places.at(1).name == "Ada");

    winner.client->leave();
    party.settle();
    CHECK(party.leader.client->world()->round.winner);  // the win stays on show
    SimPlayer& back =
        arrive(party.sim, {.name = "Bo", .room = party.room}, new_screen(), newest_protocol, winner.options.identity);
    const SimPlayer& released =
        arrive(party.sim, {.name = "old", .room = party.room, .spectate = true}, std::nullopt, oldest_protocol);
    CHECK(next_result(party.sim, party.leader).match_winner == "Bo");
    party.sim.run_for(30s);
    CHECK(room_of(back).waiting);
    CHECK(room_of(back).match_winner == "Bo");
    CHECK(wins_in(room_of(back)) == std::vector<TallyRow>{{"Bo", 2, 1, 2}, {"Ada"}});
    CHECK(was_told(released, "Bo wins the match. Wins: Bo 2."));

    party.send(back, PartyCommand::Action::ready);
    party.send(party.leader, PartyCommand::Action::ready);
    CHECK_FALSE(room_of(back).waiting);
    CHECK(wins_in(room_of(back)).front() == TallyRow{"Bo", 0, 1, 2});
}

TEST_CASE("a team's wins take the match") {
    PartyOptions options = quick_match;
    options.teams = 2;
    Evening party{options};
    party.leader.steered = false;
    party.guest("Bo");
    party.send(party.leader, PartyCommand::Action::start);
    CHECK(next_result(party.sim, party.leader).winner == "Blue team");
    CHECK(next_result(party.sim, party.leader).match_winner == "Blue team");
    party.settle();
    CHECK(room_of(party.leader).team_wins == std::vector<std::uint32_t>{0, 2});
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

    SimPlayer& second = sim.join({.join = {.name = "second"}, .protocol = oldest_protocol});
    CHECK(next_result(sim, first).match_winner == "second");
    sim.run_until([&] { return second.client->result().has_value(); }, 1s);
    CHECK(second.client->result().value().winner == "second");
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
    CHECK(was_told(first, "second has lost the connection. No round begins until 2 players can play."));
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
    CHECK(protocol_for(wanted) == oldest_protocol);
}

TEST_CASE("a win stays on show when the winner leaves on the last tick, or is a bot that gives up its seat") {
    ServerSettings settings = one_room(Mode::arena, 2);
    settings.rooms["main"].setup.round_length = 20s;
    Simulation sim{1, settings};
    const SimPlayer& watcher = sim.join({.join = {.name = "watcher", .spectate = true}});
    SUBCASE("a bot") {
        const std::string winner = next_result(sim, watcher).winner;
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
        CHECK(next_result(sim, watcher).winner == "leader");
    }
}

}  // namespace snake
