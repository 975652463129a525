// Up to four players at one screen, over one connection.
#include "tests/core/evening.hpp"

namespace snake {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

TEST_CASE("four players on one bad link each have a snake of their own, and every turn lands where it was made") {
    Simulation sim{1, one_room(Mode::arena, 6)};
    const SimPlayer& screen = sim.join(
        {.conditions = {75ms, 10ms, 50}, .drawn = true, .screen = ScreenPlan{.companions = {"Bo", "Cy", "Di"}}});
    sim.run_for(90s);
    CHECK(sim.server().player_count() == 4);
    CHECK(screen.frame->companions.size() == 3);
    for (Slot slot = 0; slot < max_screen_players; ++slot)
        CHECK(sim.truth(screen).seats.at(screen.client->seat(slot).value().value).score > 20);
    const NetworkStats stats = screen.client->stats();
    CHECK(stats.turns > 3 * screen.tally().turns);
    CHECK(stats.turns_exact == stats.turns);
}

TEST_CASE("the players of one screen land in one room, and can pause it when they are everyone") {
    ServerSettings settings = one_room();
    settings.rooms["main"].setup.seats = 3;
    Simulation sim{1, settings};
    const SimPlayer& stranger = sim.join();
    SimPlayer& screen = arrive(sim, {.name = "one"}, ScreenPlan{.companions = {"two", "three"}});
    CHECK(&sim.truth(screen) != &sim.truth(stranger));
    screen.client->set_paused(true);
    sim.run_for(300ms);
    CHECK(screen.client->paused());
    CHECK(refusal_of(arrive(sim, {.name = "one"}, ScreenPlan{.companions = {"two", "three", "four"}})) ==
          NoticeCode::room_full);
}

TEST_CASE("a player joins a screen and leaves it in play, if there is a seat and the address has a place") {
    ServerSettings settings;
    NoticeCode objection = NoticeCode::party_full;
    SUBCASE("two seats") { settings.room.setup.seats = 2; }
    SUBCASE("two to an address") {
        settings.per_address = 2;
        objection = NoticeCode::address_full;
    }
    Evening party{{.bots = 0}, settings};
    Client& client = party.leader.client.value();
    party.send(party.leader, Action::start);
    client.set_lineup({{LocalPlayer{"Ada"}, LocalPlayer{"Bo"}, LocalPlayer{"Cy"}}});
    party.settle();
    CHECK(client.world()->snake_of(client.seat(1).value()) != nullptr);
    CHECK(party.leader.notices.back().code == objection);
    CHECK_FALSE(client.lineup().players[2]);

    client.set_lineup({{LocalPlayer{"Ada"}, std::nullopt, LocalPlayer{"Cy"}}});
    party.settle();
    CHECK(client.player(1) == nullptr);
    CHECK(client.world()->seats.at(client.seat(2).value().value).name == "Cy");
    CHECK(client.prediction(2).snake() != nullptr);
}

TEST_CASE("a tab that is closed and opened again brings back all its players, as they had asked to be") {
    Evening party;
    SimPlayer& screen = party.guest("Bo", ScreenPlan{.companions = {"Cy"}});
    Lineup lineup = screen.client->lineup();
    lineup.players[1] = {"Ada", ColourId{5}, "keys 0", GuardLevel::full};
    screen.client->set_lineup(lineup);
    party.settle();
    const SeatedPlayer companion = *screen.client->player(1);
    screen.kill();
    SUBCASE("while their seats are kept") { party.sim.run_for(2s); }
    SUBCASE("after they have lapsed") { party.sim.run_for(2min); }
    open_again(party.sim, screen, party.room);
    CHECK(screen.client->player(1)->id == companion.id);
    CHECK(screen.client->lineup() == lineup);
}

TEST_CASE("someone who is muted keeps their name, but may still choose a colour") {
    Evening party;
    SimPlayer& guest = party.guest("Bo");
    NoticeCode objection = NoticeCode::muted_by_leader;
    SUBCASE("by the leader") { party.send(party.leader, Action::mute, &guest); }
    SUBCASE("by the host") {
        party.sim.server().mutes()[guest.options.identity.public_key] = "Bo";
        objection = NoticeCode::muted_by_host;
    }
    guest.client->set_lineup({{LocalPlayer{"Ada smells", ColourId{5}}}});
    party.settle();
    CHECK(guest.notices.back().code == objection);
    CHECK(member_of(party.leader, member_id(guest)).name == "Bo");
    CHECK(member_of(party.leader, member_id(guest)).colour == ColourId{5});
}

TEST_CASE("a player who is dropped during an outage stays dropped") {
    Evening party;
    SimPlayer& screen = party.guest("Bo", ScreenPlan{.companions = {"Cy"}});
    screen.link.cut(Way::both, party.sim.now(), 3s);
    screen.client->set_lineup({{LocalPlayer{"Bo"}}});
    party.sim.run_for(6s);
    CHECK(party.sim.server().player_count() == 2);
    CHECK_FALSE(screen.client->lineup().players[1]);
}

}  // namespace snake
