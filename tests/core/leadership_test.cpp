// The Party class by itself, with no server: who leads, and what each may command.
#include <doctest/doctest.h>

#include "server/core/party.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

class Gathering {
public:
    Player come(std::string name, std::uint8_t identity, std::uint8_t screen,
                std::uint16_t protocol = newest_protocol) {
        Player player{.id = PlayerId{++count_},
                      .key = {{identity}, name},
                      .name = std::move(name),
                      .couch = Couch{ScreenSecret{screen}},
                      .protocol = protocol,
                      .seat = SeatId{count_}};
        party.arrive(player);
        party.advance(now);
        return player;
    }

    void pass(Duration time) { party.advance(now += time); }
    void go(const Player& player) { party.set_present(player.key, false, now); }

    Ruling ask(const Player& sender, Action action, const Player& member = {}, bool in_lobby = true) {
        return party.obey(sender, {action, static_cast<std::uint32_t>(member.id)}, in_lobby, now);
    }

    Party party{"BCDFGH", {}, {}};
    Time now = Time{} + 1h;

private:
    std::uint16_t count_ = 0;
};

}  // namespace

TEST_CASE_FIXTURE(Gathering, "a stand-in may start and choose, but not remove, lock, renew the code or hand over") {
    const Player ada = come("Ada", 1, 1);
    const Player bo = come("Bo", 2, 2);
    const Player cy = come("Cy", 3, 3);
    go(ada);
    pass(15s);
    CHECK(ask(bo, Action::start).order == Order::start);
    CHECK(party.choose(bo, {.mode = Mode::tron}, true).new_options);
    for (const Action action : {Action::remove, Action::hand_over, Action::lock, Action::unlock, Action::new_code})
        CHECK(ask(bo, action, cy).objection == "You are only standing in, and cannot do that.");

    party.lapse(ada.key, {}, now);
    pass(limits::party_memory);
    CHECK(party.take_notices().back() == "Bo leads the party now.");
    CHECK(ask(bo, Action::new_code).new_code);
}

TEST_CASE_FIXTURE(Gathering, "the longest there stands in, an older client only if no current one can") {
    const Player ada = come("Ada", 1, 1);
    const Player old = come("Old", 2, 2, party_protocol);
    const Player bo = come("Bo", 3, 3);
    const Player cy = come("Cy", 4, 4);
    for (const auto& [goes, stands_in] : {std::pair{ada, bo}, {bo, cy}, {cy, old}}) {
        go(goes);
        pass(14s);
        CHECK_FALSE(party.in_charge(stands_in));
        pass(1s);
        CHECK(party.in_charge(stands_in));
    }
}

TEST_CASE_FIXTURE(Gathering, "nobody can hand over to someone who is away") {
    const Player ada = come("Ada", 1, 1);
    const Player bo = come("Bo", 2, 2);
    go(bo);
    CHECK(ask(ada, Action::hand_over, bo).objection == "Bo is away, and cannot take over.");
    CHECK(party.in_charge(ada));
}

TEST_CASE_FIXTURE(Gathering, "a player who joins a screen that is ready is ready too") {
    const Player ada = come("Ada", 1, 1);
    ask(come("Bo", 2, 2), Action::ready);
    come("Cy", 3, 2);
    CHECK_FALSE(party.everyone_ready());
    ask(ada, Action::ready);
    CHECK(party.everyone_ready());
}

TEST_CASE_FIXTURE(Gathering, "muting or removing the leader's second tab spares the leader") {
    const Player ada = come("Ada", 1, 1);
    const Player tab = come("Ada's tab", 1, 2);
    ask(ada, Action::mute, tab);
    CHECK(party.muted(tab.key));
    CHECK_FALSE(party.muted(ada.key));
    CHECK(ask(ada, Action::remove, tab).removed == std::vector{tab.id});
    CHECK(party.refusal_for(tab.key.identity, tab.couch));
    CHECK_FALSE(party.refusal_for(ada.key.identity, Couch{ScreenSecret{9}}));
}

TEST_CASE_FIXTURE(Gathering, "a guest's mute covers their screen, their other tab and their next name") {
    const Player ada = come("Ada", 1, 1);
    const Player bo = come("Bo", 2, 2);
    const Player beside = come("Cy", 3, 2);
    const Player tab = come("Bo's tab", 2, 3);
    ask(ada, Action::mute, bo);
    CHECK(party.muted(beside.key));
    CHECK(party.muted(tab.key));
    CHECK(party.muted(come("Di", 2, 4).key));
    ask(ada, Action::unmute, bo);
    CHECK_FALSE(party.muted(tab.key));
    CHECK_FALSE(party.muted(come("Ed", 2, 5).key));
}

TEST_CASE_FIXTURE(Gathering, "a match can be cut short only so often, and started from the lobby at any time") {
    const Player ada = come("Ada", 1, 1);
    int granted = 0;
    for (int tick = 0; tick < 60 * 30; ++tick) {
        granted += ask(ada, tick % 2 == 0 ? Action::start : Action::lobby, {}, false).order ? 1 : 0;
        pass(33ms);
    }
    CHECK(granted == 10);
    CHECK(ask(ada, Action::start).order);
}

}  // namespace snake
