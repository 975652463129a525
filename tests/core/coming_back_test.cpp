// Phones lock and tabs get closed, and none of that is leaving.
#include "tests/core/evening.hpp"

namespace snake {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

TEST_CASE("the same key and name take their seat back in any copy of a listed room, even on a full server") {
    ServerSettings settings = one_room();
    settings.rooms["main"].setup.seats = 1;
    settings.max_players = 2;
    Simulation sim{1, settings};
    arrive(sim, {.name = "Ann"}, std::nullopt);
    SimPlayer& ann = arrive(sim, {.name = "Ann"}, new_screen());
    sim.run_until([&] { return sim.seat_of(ann).score > 0; });
    const std::uint32_t id = member_id(ann);
    ann.kill();
    sim.run_for(2s);
    open_again(sim, ann, "main");
    CHECK(member_id(ann) == id);
    CHECK(sim.seat_of(ann).score > 0);
}

TEST_CASE("a player comes back by the name that they asked for, a spectator too, and into a full party") {
    ServerSettings settings;
    settings.room.setup.seats = 2;
    Evening party{quick_match, settings};
    SimPlayer& namesake = party.guest("Ada");
    SimPlayer& watcher = arrive(party.sim, {.name = "Cy", .room = party.room, .spectate = true}, new_screen());
    for (SimPlayer* player : {&namesake, &watcher}) {
        const Welcome before = player->client->welcome().value();
        player->kill();
        party.sim.run_for(2s);
        open_again(party.sim, *player, party.room);
        CHECK(player->client->welcome() == before);
    }
    CHECK(namesake.client->welcome()->name == "Ada (2)");
    CHECK(party.sim.server().player_count() == 3);
}

TEST_CASE("a second tab is a second player while the first is only hidden, and a hidden one holds nobody up") {
    Evening party;
    SimPlayer& first = party.guest("Bo");
    first.client->set_hidden(true);
    party.sim.run_for(40s);
    SimPlayer& second =
        arrive(party.sim, {.name = "Bo", .room = party.room}, new_screen(), newest_protocol, first.options.identity);
    CHECK(second.client->welcome()->name == "Bo (2)");
    party.send(second, Action::ready);
    party.send(party.leader, Action::ready);
    CHECK(party.sim.snake_of(second) != nullptr);
    CHECK(party.sim.snake_of(first) == nullptr);
}

TEST_CASE("a phone that sleeps for minutes comes back with its name, team, colour and mute, and moves nobody") {
    Evening party{{.mode = Mode::tron, .bots = 0, .teams = 2, .wins = 0}};
    SimPlayer& sleeper = party.guest("Bo");
    const SimPlayer& third = party.guest("Cy");
    party.send(party.leader, Action::mute, &sleeper);
    party.send(party.leader, Action::start);
    const PlayerReport before = report_of(party.sim, sleeper);
    sleeper.freeze(5min);
    party.sim.run_for(2min);
    CHECK(party.sim.server().player_count() == 2);
    CHECK(party.sim.truth(third).round.spawns == 4);  // bots oppose the two who are left on one side
    const SimPlayer& newcomer = party.guest("Bo");
    CHECK(newcomer.client->welcome()->name == "Bo (2)");
    party.sim.run_for(3min + 3s);

    const PlayerReport after = report_of(party.sim, sleeper);
    CHECK(std::tie(after.name, after.team, after.colour) == std::tie(before.name, before.team, before.colour));
    CHECK(party_of(sleeper).members.at(1).muted);
    CHECK(party.sim.seat_of(third).team == 0);
    CHECK(party.sim.seat_of(party.leader).team == 0);
}

TEST_CASE("a pause does not count against a seat") {
    Evening party{{.bots = 0}};
    SimPlayer& sleeper = party.guest("Bo");
    party.send(party.leader, Action::start);
    party.sim.run_until([&] { return party.sim.seat_of(sleeper).score > 0; });
    const std::uint32_t id = member_id(sleeper);
    party.leader.client->set_paused(true);
    sleeper.freeze(3min + 20s);
    party.sim.run_for(3min);
    party.leader.client->set_paused(false);
    party.sim.run_for(23s);
    CHECK(member_id(sleeper) == id);
    CHECK(party.sim.current(sleeper));
}

TEST_CASE("a deserted party closes after 10 minutes, paused or not") {
    Evening party{{.bots = 0}};
    party.send(party.leader, Action::start);
    SUBCASE("playing") {}
    SUBCASE("paused") { party.leader.client->set_paused(true); }
    party.settle();
    party.leader.kill();
    party.sim.run_for(9min + 50s);
    CHECK(party.sim.server().rooms().size() == 1);
    party.sim.run_for(20s);
    CHECK(party.sim.server().idle());
}

TEST_CASE("a deserted party yields its places and its room to newcomers") {
    ServerSettings settings;
    SUBCASE("one place") { settings.max_players = 1; }
    SUBCASE("one room") { settings.max_rooms = 1; }
    for (const bool paused : {false, true}) {
        Evening party{{.bots = 0}, settings};
        party.send(party.leader, Action::start);
        party.leader.client->set_paused(paused);
        party.settle();
        party.leader.kill();
        party.sim.run_for(20s);
        CHECK(arrive(party.sim, {.name = "Bo"}, new_screen()).client->ending().value().reason == Reason::full);
        party.sim.run_for(12s);
        CHECK(arrive(party.sim, {.name = "Bo"}, new_screen()).client->welcome());
    }
}

TEST_CASE("a leader who is gone for minutes has the party back, locked and under a new code as it is") {
    Evening party;
    SimPlayer& guest = party.guest("Bo");
    party.send(party.leader, Action::lock);
    party.send(party.leader, Action::new_code);
    const std::string renewed = std::string{party_prefix} + party_of(guest).code;
    CHECK(renewed != party.room);
    party.leader.kill();
    party.sim.run_for(14s);
    CHECK(party_of(guest).leader != member_id(guest));
    party.sim.run_for(3s);
    CHECK(party_of(guest).leader == member_id(guest));
    CHECK(party_of(guest).absent_leader == "Ada");
    CHECK(was_told(guest, "Bo stands in as leader while Ada is away."));

    party.sim.run_for(4min);
    CHECK(party.guest("Cy").client->ending().value().reason == Reason::code);
    CHECK(arrive(party.sim, {.name = "Cy", .room = renewed}, new_screen())
              .client->ending()
              .value()
              .text.starts_with("This party is locked"));
    open_again(party.sim, party.leader, party.room);
    party.settle();
    CHECK(party_of(guest).leader == member_id(party.leader));
    CHECK(was_told(guest, "Ada is back"));
    party.send(party.leader, Action::unlock);
    CHECK(arrive(party.sim, {.name = "Cy", .room = renewed}, new_screen()).client->welcome());
}

TEST_CASE("a hosted game asks for its code once that has been renewed, but not of its own people") {
    Evening party{quick_match, {.one_party = true}};
    SimPlayer& guest = arrive(party.sim, {.name = "Bo"}, new_screen());
    party.send(party.leader, Action::new_code);
    CHECK(arrive(party.sim, {.name = "Cy"}, new_screen()).client->ending().value().reason == Reason::code);
    CHECK(arrive(party.sim, {.name = "Cy"}, new_screen(), party_protocol).client->ending().value().reason ==
          Reason::other);
    CHECK(arrive(party.sim, {.name = "Cy", .room = party_of(guest).code}, new_screen()).client->welcome());
    guest.kill();
    party.sim.run_for(1min);
    open_again(party.sim, guest, "");
    CHECK(party.sim.current(guest));
}

TEST_CASE("guests who cannot lead are not left paused, or in the lobby, by a leader who has gone") {
    Evening party{{.bots = 0}};
    const SimPlayer& old = party.guest("old", std::nullopt, oldest_protocol);
    SUBCASE("in the lobby") {}
    SUBCASE("in a pause") {
        party.send(party.leader, Action::start);
        party.leader.client->set_paused(true);
        party.settle();
    }
    party.leader.kill();
    party.sim.run_for(17s);
    CHECK_FALSE(old.client->paused());
    CHECK(old.client->world()->round.number == 1);
}

TEST_CASE("a paused party keeps its seats from a newcomer who needs neither a place nor a room") {
    Evening party{{.bots = 0}, {.max_rooms = 2}};
    party.sim.join();
    party.send(party.leader, Action::start);
    party.leader.client->set_paused(true);
    party.settle();
    party.leader.kill();
    party.sim.run_for(1min);
    party.sim.join();
    CHECK(party.sim.server().player_count() == 3);
}

TEST_CASE("a lock ends with the last who could lift it") {
    Evening party;
    arrive(party.sim, {.name = "TV", .room = party.room, .spectate = true}, new_screen());
    party.send(party.leader, Action::lock);
    party.leader.client->leave();
    party.settle();
    CHECK(party.guest("Bo").client->welcome());
}

TEST_CASE("someone who was removed does not come back under an earlier name") {
    Evening party;
    SimPlayer& earlier = party.guest("Bo");
    earlier.kill();
    SUBCASE("whose seat is kept") {}
    SUBCASE("which is remembered") { party.sim.run_for(1min); }
    const SimPlayer& later =
        arrive(party.sim, {.name = "Cy", .room = party.room}, new_screen(), newest_protocol, earlier.options.identity);
    party.send(party.leader, Action::remove, &later);
    party.sim.run_for(2s);
    open_again(party.sim, earlier, party.room);
    CHECK(earlier.client->ending().value().reason == Reason::kicked);
}

TEST_CASE("a client of protocol 1 that is alone in a party can pause it") {
    Simulation sim{1, {.one_party = true}};
    SimPlayer& old = sim.join({.protocol = oldest_protocol});
    sim.run_for(1s);
    old.client->set_paused(true);
    sim.run_for(1s);
    CHECK(old.client->paused());
}

TEST_CASE("those who come and go during a pause leave no commands behind") {
    const RoomSettings settings{.bots = 0};
    const World world{Setup{}};
    Seating seating{world, settings};
    for (int visit = 0; visit < 3; ++visit) seating.unseat(seating.seat_person("Bo", {}, {}, {}));
    std::vector<Command> commands;
    seating.command_arrivals(Rules{newest_rules}, commands);
    CHECK(commands.empty());
}

TEST_CASE("a row of the standings follows its player from \"Bo (2)\" to \"Bo\", and two tabs have one each") {
    ServerSettings settings = one_room(Mode::tron);
    settings.rooms["main"].wins = 9;
    Simulation sim{1, settings};
    const SimPlayer& watcher = sim.join({.join = {.name = "Ada"}, .strength = std::nullopt});
    SimPlayer& namesake = sim.join({.join = {.name = "Bo", .spectate = true}});
    SimPlayer& bo = arrive(sim, {.name = "Bo"}, new_screen());
    while (next_result(sim, watcher).winner != "Bo (2)") {
    }
    namesake.client->leave();
    bo.client->leave();
    sim.run_for(1s);
    open_again(sim, bo, "");
    CHECK(next_result(sim, watcher).places.front().wins == 2);
    CHECK(room_of(watcher).tally.size() == 2);
    CHECK(room_of(watcher).tally.front().name == "Bo");

    arrive(sim, {.name = "Bo"}, new_screen(), newest_protocol, bo.options.identity).steered = false;
    next_result(sim, watcher);
    sim.run_for(1s);
    CHECK(room_of(watcher).tally.size() == 3);
}

}  // namespace snake
