// The Party class by itself, with no server: who leads, and what each may command.
#include <doctest/doctest.h>

#include "server/core/party.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

class Gathering {
public:
    // Those who name the same screen sit at it together.
    Player& come(std::string name, std::uint8_t key, std::uint8_t screen) {
        const PlayerId id{++count_};
        const PlayerId first = screens_.try_emplace(screen, id).first->second;
        Player& player = roster.add({{.id = id, .screen = first, .name = std::move(name), .seat = SeatId{count_}},
                                     {key},
                                     first == id ? Slot{0} : Slot{1}});
        party.receive(player);
        party.advance(now);
        return player;
    }

    void pass(Duration time) { party.advance(now += time); }

    void go(Player& player, Presence presence = Presence::away) const {
        player.presence = presence;
        player.absent_since = now;
    }

    Ruling ask(const Player& sender, Action action, const Player& member = {}, bool in_lobby = true) {
        return party.obey(sender, {action, member.id}, in_lobby, now);
    }

    Roster roster{true};
    Party party{roster, {"BCDFGH"}};
    Time now = Time{} + 1h;

private:
    std::uint16_t count_ = 0;
    std::map<std::uint8_t, PlayerId> screens_;
};

}  // namespace

TEST_CASE_FIXTURE(Gathering, "a stand-in may start and choose, but not remove, lock, renew the code or hand over") {
    Player& ada = come("Ada", 1, 1);
    Player& bo = come("Bo", 2, 2);
    Player& cy = come("Cy", 3, 3);
    go(ada);
    pass(15s);
    CHECK(ask(bo, Action::start).order == Order::start);
    CHECK(party.choose(bo, {.mode = Mode::tron}, true).new_options);
    for (const Action action : {Action::remove, Action::hand_over, Action::lock, Action::unlock, Action::new_code})
        CHECK(ask(bo, action, cy).objection == Notice{NoticeCode::only_standing_in});

    go(ada, Presence::lapsed);
    roster.give_up_on_lapsed(now + limits::party_memory, ada.id);
    pass(limits::party_memory);
    CHECK(party.take_news().back() == Notice{NoticeCode::leads, "Bo"});
    CHECK(ask(bo, Action::new_code).new_code);
}

TEST_CASE_FIXTURE(Gathering, "the longest there stands in") {
    Player& ada = come("Ada", 1, 1);
    Player& bo = come("Bo", 3, 3);
    Player& cy = come("Cy", 4, 4);
    for (const auto& [goes, stands_in] : {std::pair{&ada, &bo}, {&bo, &cy}}) {
        go(*goes);
        pass(14s);
        CHECK_FALSE(party.in_charge(*stands_in));
        pass(1s);
        CHECK(party.in_charge(*stands_in));
    }
}

TEST_CASE_FIXTURE(Gathering, "nobody can hand over to someone who is away") {
    Player& ada = come("Ada", 1, 1);
    Player& bo = come("Bo", 2, 2);
    go(bo);
    CHECK(ask(ada, Action::hand_over, bo).objection == Notice{NoticeCode::heir_away, "Bo"});
    CHECK(party.in_charge(ada));
}

TEST_CASE_FIXTURE(Gathering, "a player who joins a screen that is ready is ready too") {
    Player& ada = come("Ada", 1, 1);
    ask(come("Bo", 2, 2), Action::ready);
    come("Cy", 2, 2);
    CHECK(party.everyone_ready() == false);
    ask(ada, Action::ready);
    CHECK(party.everyone_ready() == true);
}

TEST_CASE_FIXTURE(Gathering, "muting or removing the leader's second tab spares the leader") {
    Player& ada = come("Ada", 1, 1);
    const Player& tab = come("Ada's tab", 1, 2);
    ask(ada, Action::mute, tab);
    CHECK(tab.muted);
    CHECK_FALSE(ada.muted);
    CHECK(ask(ada, Action::remove, tab).removed == std::vector{tab.id});
    CHECK(tab.presence == Presence::removed);
    CHECK_FALSE(party.refusal_for(ada.key, "BCDFGH"));
}

TEST_CASE_FIXTURE(Gathering, "a guest's mute covers their screen, their other tab and their next name") {
    Player& ada = come("Ada", 1, 1);
    Player& bo = come("Bo", 2, 2);
    const Player& beside = come("Cy", 2, 2);
    const Player& tab = come("Bo's tab", 2, 3);
    ask(ada, Action::mute, bo);
    CHECK(beside.muted);
    CHECK(tab.muted);
    CHECK(come("Di", 2, 4).muted);
    ask(ada, Action::unmute, bo);
    CHECK_FALSE(tab.muted);
    CHECK_FALSE(come("Ed", 2, 5).muted);
}

TEST_CASE_FIXTURE(Gathering, "a match can be cut short only so often, and started from the lobby at any time") {
    Player& ada = come("Ada", 1, 1);
    int granted = 0;
    for (int tick = 0; tick < 60 * 30; ++tick) {
        granted += ask(ada, tick % 2 == 0 ? Action::start : Action::lobby, {}, false).order ? 1 : 0;
        pass(33ms);
    }
    CHECK(granted == 10);
    CHECK(ask(ada, Action::start).order);
}

}  // namespace snake
