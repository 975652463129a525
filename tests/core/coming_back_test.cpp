// Phones lock and tabs get closed, and none of that is leaving.
#include "tests/core/evening.hpp"

namespace snake {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

TEST_CASE("the same key takes its seat back in any copy of a listed room, even on a full server") {
    ServerSettings settings = one_room();
    settings.rooms["main"].setup.seats = 1;
    settings.max_players = 2;
    Simulation sim{1, settings};
    arrive(sim, {.name = "Ann"}, std::nullopt);
    SimPlayer& ann = arrive(sim, {.name = "Ann"});
    sim.run_until([&] { return sim.seat_of(ann).score > 0; });
    const PlayerId id = member_id(ann);
    ann.kill();
    sim.run_for(2s);
    open_again(sim, ann, "main");
    CHECK(member_id(ann) == id);
    CHECK(sim.seat_of(ann).score > 0);
}

TEST_CASE("a player comes back under the name that they had, a spectator too, and into a full party") {
    ServerSettings settings;
    settings.room.setup.seats = 2;
    Evening party{quick_match, settings};
    SimPlayer& namesake = party.guest("Ada");
    SimPlayer& watcher = arrive(party.sim, {.name = "Cy", .room = party.room, .spectate = true});
    for (SimPlayer* player : {&namesake, &watcher}) {
        const Welcome before = player->client->welcome().value();
        player->kill();
        party.sim.run_for(2s);
        open_again(party.sim, *player, party.room);
        CHECK(player->client->welcome() == before);
    }
    CHECK(namesake.client->player()->name == "Ada (2)");
    CHECK(party.sim.server().player_count() == 3);
}

TEST_CASE("a hidden guest holds nobody up, and gets no snake") {
    Evening party;
    SimPlayer& guest = party.guest("Bo");
    guest.client->set_hidden(true);
    party.sim.run_for(40s);
    party.send(party.leader, Action::ready);
    CHECK(party.sim.snake_of(party.leader) != nullptr);
    CHECK(party.sim.snake_of(guest) == nullptr);
}

TEST_CASE("a new tab takes the place of one that is out of sight, which is told and may take it back") {
    Evening party;
    SimPlayer& first = party.guest("Bo");
    SUBCASE("hidden") { first.client->set_hidden(true); }
    SUBCASE("asleep") { first.freeze(20s); }
    party.sim.run_for(10s);
    const SimPlayer& second =
        arrive(party.sim, {.name = "Bo", .room = party.room}, ScreenPlan{}, first.options.identity);
    CHECK(*second.client->player() == *first.client->player());
    party.sim.run_for(15s);
    CHECK(refusal_of(first) == NoticeCode::taken_over);

    first.options.join.takes_over = true;
    open_again(party.sim, first, party.room);
    party.settle();
    CHECK(refusal_of(second) == NoticeCode::taken_over);
    CHECK(room_of(first).roster.size() == 2);
}

TEST_CASE("a second tab is a second player beside one that is in view, and a big screen takes no player's place") {
    Evening party;
    SimPlayer& first = party.guest("Bo");
    const KeyPair key = first.options.identity;
    CHECK(arrive(party.sim, {.name = "Bo", .room = party.room}, ScreenPlan{}, key).client->player()->name == "Bo (2)");
    first.client->set_hidden(true);
    party.settle();
    arrive(party.sim, {.name = "Bo", .room = party.room, .spectate = true}, ScreenPlan{.big_screen = true}, key);
    CHECK(party.sim.current(first));
}

TEST_CASE("a new name shows at once, also in a round, and its bearer stays the same player") {
    Evening party{{.bots = 0}};
    SimPlayer& guest = party.guest("Bo");
    const PlayerId id = member_id(guest);
    party.send(party.leader, Action::start);
    rename(guest, "Ada");
    party.settle();
    CHECK(guest.client->player()->name == "Ada (2)");
    CHECK(member_of(party.leader, id).name == "Ada (2)");
    CHECK(party.sim.seat_of(guest).name == "Ada (2)");

    guest.kill();
    party.sim.run_for(2s);
    guest.options.join.lineup.players[0]->name = "Cy";
    open_again(party.sim, guest, party.room);
    party.settle();
    CHECK(member_id(guest) == id);
    CHECK(party.sim.seat_of(guest).name == "Cy");
}

TEST_CASE("a guest who has lapsed is listed, and once removed does not come back into a locked party") {
    Evening party;
    SimPlayer& guest = party.guest("Bo");
    guest.freeze(1min);
    party.sim.run_for(40s);
    party.send(party.leader, Action::lock);
    CHECK(member_of(party.leader, member_id(guest)).presence == Presence::lapsed);
    party.send(party.leader, Action::remove, &guest);
    party.sim.run_for(30s);
    CHECK(refusal_of(guest) == NoticeCode::removed);
}

TEST_CASE("someone who is kicked while asleep wakes to the host's reason, and may then join again") {
    Simulation sim{1, one_room()};
    SimPlayer& player = arrive(sim, {.name = "Bo"});
    player.freeze(1min);
    sim.run_for(10s);
    const Notice kick{.code = NoticeCode::kicked, .host_reason = "bedtime"};
    CHECK(sim.server().dismiss(member_id(player), kick));
    sim.run_for(1min);
    CHECK(player.client->ending().value().why == kick);
    open_again(sim, player, "");
    CHECK(sim.current(player));
}

TEST_CASE("a sleeper is told that their points were kept") {
    Evening party{{.mode = Mode::tron, .bots = 0, .rounds = 99}};
    SimPlayer& sleeper = party.guest("Bo");
    party.leader.steered = false;
    party.send(party.leader, Action::start);
    next_result(party.sim, party.leader);
    sleeper.freeze(1min);
    party.sim.run_for(63s);
    CHECK(sleeper.notices == std::vector<Notice>{{NoticeCode::welcome_back}});
    CHECK(member_of(sleeper, member_id(sleeper)).score.points == 1);
}

TEST_CASE("a tab that is hidden again and again in one life waits each time") {
    Simulation sim{1, one_room()};
    SimPlayer& player = arrive(sim, {.name = "Bo"});
    for (std::uint32_t time = 1; time <= 8; ++time) {
        sim.run_for(5s);
        player.client->set_hidden(true);
        sim.run_for(2s);
        CHECK(sim.snake_of(player)->state == SnakeState::suspended);
        CHECK(sim.snake_of(player)->stops == time);
        player.client->set_hidden(false);
    }
}

TEST_CASE("a party whose guests are ready waits for START when its leader goes") {
    Evening party;
    SimPlayer& guest = party.guest("Bo");
    party.guest("bot", std::nullopt);
    party.send(guest, Action::ready);
    SUBCASE("hidden") { party.leader.client->set_hidden(true); }
    SUBCASE("closed") { party.leader.kill(); }
    SUBCASE("left") { party.leader.client->leave(); }
    party.sim.run_for(1min);
    CHECK(room_of(guest).waiting);
    party.send(guest, Action::start);
    CHECK_FALSE(room_of(guest).waiting);
}

TEST_CASE("READY and chat that are sent as the link drops arrive once, after the resume") {
    Evening party;
    SimPlayer& guest = party.guest("Bo");
    Way way = Way::up;
    SUBCASE("they are lost") {}
    SUBCASE("only their acks are") { way = Way::down; }
    guest.link.cut(way, party.sim.now(), 3s);
    guest.client->command({Action::ready});
    guest.client->say("hello");
    party.sim.run_for(1s);
    guest.link.change_address();
    party.sim.run_for(6s);
    CHECK(guest.client->stats().resumes >= 1);
    CHECK(member_of(party.leader, member_id(guest)).ready);
    CHECK(party.leader.chat.size() == 1);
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
    CHECK(newcomer.client->player()->name == "Bo (2)");
    party.sim.run_for(3min + 3s);

    const PlayerReport after = report_of(party.sim, sleeper);
    CHECK(std::tie(after.name, after.team, after.colour) == std::tie(before.name, before.team, before.colour));
    CHECK(member_of(sleeper, member_id(sleeper)).muted);
    CHECK_FALSE(was_told(sleeper, "afresh"));
    CHECK(party.sim.seat_of(third).team == 0);
    CHECK(party.sim.seat_of(party.leader).team == 0);
}

TEST_CASE("a pause does not count against a seat") {
    Evening party{{.bots = 0}};
    SimPlayer& sleeper = party.guest("Bo");
    party.send(party.leader, Action::start);
    party.sim.run_until([&] { return party.sim.seat_of(sleeper).score > 0; });
    const PlayerId id = member_id(sleeper);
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
        CHECK(arrive(party.sim, {.name = "Bo"}).client->ending().value().reason() == Reason::full);
        party.sim.run_for(12s);
        CHECK(arrive(party.sim, {.name = "Bo"}).client->welcome());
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
    CHECK(party_of(guest).in_charge() != member_id(guest));
    party.sim.run_for(3s);
    CHECK(party_of(guest).stand_in == member_id(guest));
    CHECK(was_told(guest, "Bo stands in as leader while Ada is away."));

    party.sim.run_for(4min);
    CHECK(party.guest("Cy").client->ending().value().reason() == Reason::code);
    CHECK(refusal_of(arrive(party.sim, {.name = "Cy", .room = renewed})) == NoticeCode::party_locked);
    open_again(party.sim, party.leader, party.room);
    party.settle();
    CHECK(party_of(guest).in_charge() == member_id(party.leader));
    CHECK(was_told(guest, "Ada is back"));
    party.send(party.leader, Action::unlock);
    CHECK(arrive(party.sim, {.name = "Cy", .room = renewed}).client->welcome());
}

TEST_CASE("a hosted game asks for its code once that has been renewed, but not of its own people") {
    Evening party{quick_match, {.one_party = true}};
    SimPlayer& guest = arrive(party.sim, {.name = "Bo"});
    party.send(party.leader, Action::new_code);
    CHECK(arrive(party.sim, {.name = "Cy"}).client->ending().value().reason() == Reason::code);
    CHECK(arrive(party.sim, {.name = "Cy", .room = party_of(guest).code}).client->welcome());
    guest.kill();
    party.sim.run_for(1min);
    open_again(party.sim, guest, "");
    CHECK(party.sim.current(guest));
}

TEST_CASE("guests who cannot lead are not left paused, or in the lobby, by a leader who has gone") {
    Evening party{{.bots = 0}};
    const SimPlayer& program = party.guest("bot", std::nullopt);
    SUBCASE("in the lobby") {}
    SUBCASE("in a pause") {
        party.send(party.leader, Action::start);
        party.leader.client->set_paused(true);
        party.settle();
    }
    party.leader.kill();
    party.sim.run_for(33s);
    CHECK_FALSE(program.client->paused());
    CHECK(program.client->world()->round.number == 1);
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
    arrive(party.sim, {.name = "TV", .room = party.room, .spectate = true});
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
        arrive(party.sim, {.name = "Cy", .room = party.room}, ScreenPlan{}, earlier.options.identity);
    party.send(party.leader, Action::remove, &later);
    party.sim.run_for(2s);
    open_again(party.sim, earlier, party.room);
    CHECK(earlier.client->ending().value().reason() == Reason::kicked);
}

TEST_CASE("a program that is alone in a party can pause it") {
    Simulation sim{1, {.one_party = true}};
    SimPlayer& program = sim.join();
    sim.run_for(1s);
    program.client->set_paused(true);
    sim.run_for(1s);
    CHECK(program.client->paused());
}

TEST_CASE("those who come and go during a pause leave no commands behind") {
    const RoomSettings settings{.bots = 0};
    const World world{Setup{}};
    Roster roster;
    Seating seating{world, settings, roster};
    Player& visitor = roster.add({});
    for (int visit = 0; visit < 3; ++visit) {
        seating.seat_person(visitor);
        seating.unseat(visitor.seat.value());
    }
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
    SimPlayer& bo = arrive(sim, {.name = "Bo"});
    while (winner_name(next_result(sim, watcher)) != "Bo (2)") {
    }
    namesake.client->leave();
    bo.client->leave();
    sim.run_for(1s);
    open_again(sim, bo, "");
    CHECK(next_result(sim, watcher).places.front().wins == 2);
    CHECK(room_of(watcher).roster.size() == 2);
    CHECK(room_of(watcher).roster.front().name == "Bo");

    arrive(sim, {.name = "Bo"}, ScreenPlan{}, bo.options.identity).steered = false;
    next_result(sim, watcher);
    sim.run_for(1s);
    CHECK(room_of(watcher).roster.size() == 3);
}

}  // namespace snake
