// Parties: getting in, the lobby, and what a leader can do.
#include "tests/core/evening.hpp"

namespace snake {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

TEST_CASE("a party waits in its lobby until all are ready, and programs count as ready") {
    Evening party;
    SimPlayer& guest = party.guest("Bo");
    const SimPlayer& program = party.guest("bot", std::nullopt);
    party.send(guest, Action::ready);
    party.sim.run_for(20s);
    CHECK(room_of(guest).waiting);
    CHECK(party.sim.truth(guest).round.number == 0);
    CHECK(room_of(program).roster.size() == 3);

    party.send(party.leader, Action::ready);
    CHECK(program.client->world()->round.spawns == 3);
}

TEST_CASE("the leader starts without an idle guest, restarts, and returns to the lobby") {
    Evening party;
    const SimPlayer& guest = party.guest("Bo");
    party.send(party.leader, Action::start);
    CHECK(party.sim.seat_of(guest).life == 1);
    party.send(party.leader, Action::start);
    CHECK(party.sim.seat_of(guest).life == 2);
    party.send(party.leader, Action::lobby);
    CHECK(room_of(guest).waiting);
    CHECK(guest.client->world()->snake_of(guest.client->seat().value()) == nullptr);
}

TEST_CASE("everyone follows each change, and the server keeps it within its limits") {
    Evening party;
    const SimPlayer& guest = party.guest("Bo");
    party.choose(party.leader, {.mode = Mode::survival, .map = "YARD", .speed = Speed::slow, .bots = 3});
    CHECK(party_of(party.leader).options.map == "yard");
    CHECK(guest.client->world()->walls == map_named(built_in_maps(), "yard")->walls);
    party.send(party.leader, Action::start);
    CHECK(guest.client->world()->round.spawns == 3);
    CHECK(party.sim.snake_of(guest)->pace.interval == 10);

    party.send(party.leader, Action::lobby);
    party.choose(party.leader, {Mode::daily, "nowhere", 1, 9999, Speed::fast, Ticks{1}, 9999, 1, 255});
    CHECK(party_of(party.leader).options ==
          PartyOptions{Mode::arena, "", min_side, max_party_side, Speed::fast, shortest_party_round, 16, 0, max_wins});
}

TEST_CASE("a guest's commands change nothing") {
    Evening party;
    SimPlayer& guest = party.guest("Bo");
    const RoomState before = room_of(guest);
    for (const auto action : {Action::team, Action::start, Action::lobby, Action::mute, Action::unmute, Action::remove,
                              Action::hand_over, Action::lock, Action::unlock, Action::new_code})
        party.send(guest, action, &party.leader);
    party.choose(guest, {});
    CHECK(room_of(guest) == before);
    CHECK(guest.notices == std::vector<Notice>(11, {NoticeCode::leader_only}));

    party.send(party.leader, Action::start);
    guest.client->set_paused(true);
    party.settle();
    CHECK_FALSE(guest.client->paused());
    party.leader.client->set_paused(true);
    party.settle();
    guest.client->set_paused(false);
    CHECK(party.guest("Cy").client->paused());
}

TEST_CASE("a wrong code, an expired one, a full party and a host's ban on parties each give their reason") {
    ServerSettings settings;
    settings.room.setup.seats = 2;
    Evening party{quick_match, settings};
    const auto refusal_for = [&](const std::string& room, const ScreenPlan& screen = {}) {
        return in_english(arrive(party.sim, {.name = "Cy", .room = room}, screen).client->ending().value().why);
    };
    CHECK(refusal_for("party=AAAAAA").starts_with("No party has the code \"AAAAAA\""));
    SimPlayer& guest = arrive(party.sim, {.name = "Bo", .room = fold_text(party_of(party.leader).code)});
    CHECK(guest.client->welcome().value().room == party.room);
    CHECK(refusal_for(party.room) == "The party is full: it has 2 seats.");
    CHECK(party.sim.server().rooms().size() == 1);

    guest.client->leave();
    party.leader.client->leave();
    party.settle();
    CHECK(refusal_for(party.room).starts_with("No party has the code"));
    settings.parties = false;
    party.sim.server().reconfigure(settings);
    CHECK(refusal_for("", {.new_party = quick_match}) == "This server's host has turned parties off.");
    CHECK(party.sim.server().rooms().empty());
}

TEST_CASE("a host's map is offered in place of a built-in one of the same name") {
    ServerSettings settings;
    Map own = *map_named(built_in_maps(), "yard");
    own.walls.resize(3);
    settings.rooms["mine"].map = own;
    const Evening party{{.map = "yard"}, settings};
    CHECK(party.sim.truth(party.leader).walls == own.walls);
}

TEST_CASE("in a hosted game everyone lands in the one party") {
    Evening party{quick_match, {.one_party = true}};
    CHECK(arrive(party.sim, {.name = "bot"}, std::nullopt).client->welcome().value().room == party.room);
    CHECK(arrive(party.sim, {.name = "Bo", .room = "tron"}).client->welcome().value().room == party.room);
}

TEST_CASE("leadership is handed over or passes on at leaving, and skips programs") {
    Evening party;
    const SimPlayer& program = party.guest("bot", std::nullopt);
    SimPlayer& guest = party.guest("Bo");
    party.send(party.leader, Action::hand_over, &program);
    CHECK(party_of(guest).leader == member_id(party.leader));
    party.send(party.leader, Action::hand_over, &guest);
    CHECK(party_of(guest).leader == member_id(guest));
    guest.client->leave();
    party.settle();
    CHECK(party_of(program).leader == member_id(party.leader));
    party.leader.client->leave();
    party.settle();
    CHECK(party_of(program).leader == PlayerId{});
    const SimPlayer& latecomer = party.guest("Cy");
    CHECK(party_of(program).leader == member_id(latecomer));
}

TEST_CASE("the leader mutes a guest, and removes a whole screen for good") {
    Evening party;
    SimPlayer& troll = party.guest("Bo", ScreenPlan{.companions = {"Cy"}});
    party.send(party.leader, Action::mute, &troll);
    troll.client->say("boo");
    party.settle();
    CHECK_FALSE(was_told(party.leader, "boo"));
    party.send(party.leader, Action::unmute, &troll);
    troll.client->say("boo");
    party.settle();
    CHECK(was_told(party.leader, "boo"));

    party.send(party.leader, Action::remove, &troll);
    CHECK(refusal_of(troll) == NoticeCode::removed);
    CHECK(room_of(party.leader).roster.size() == 1);
    const SimPlayer& again =
        arrive(party.sim, {.name = "Ed", .room = party.room}, ScreenPlan{}, troll.options.identity);
    CHECK(again.client->ending().value().reason() == Reason::kicked);
}

TEST_CASE("teams begin balanced, a guest may change their own, and bots even them up") {
    Evening party{{.bots = 2, .teams = 2}};
    SimPlayer& guest = party.guest("Bo");
    party.guest("Cy");
    const auto sizes = [&] {
        std::array<int, 2> counts{};
        for (const Seat& seat : guest.client->world()->seats) counts.at(seat.team) += seat.taken ? 1 : 0;
        return counts;
    };
    CHECK(party.sim.seat_of(guest).team == 1);
    CHECK(sizes() == std::array{2, 2});
    party.send(guest, Action::team, &guest, 0);
    CHECK(party.sim.seat_of(guest).team == 0);
    CHECK(sizes() == std::array{3, 3});
}

}  // namespace snake
