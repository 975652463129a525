// A simulated party: a leader who has opened it, and ways to bring guests.
#pragma once

#include <doctest/doctest.h>

#include "tests/sim/simulation.hpp"

namespace snake {

// Runs until the player is in or refused. Its link has 10 ms each way.
#if __has_cpp_attribute(gnu::no_dangling)
[[gnu::no_dangling]]  // the simulation owns the player, where g++ 14 suspects an argument
#endif
inline SimPlayer&
arrive(Simulation& sim, JoinPlan join, std::optional<ScreenPlan> screen = ScreenPlan{},
       std::optional<KeyPair> identity = std::nullopt) {
    SimPlayer& player = sim.add({.conditions = {std::chrono::milliseconds{10}},
                                 .join = std::move(join),
                                 .compared_whole = true,
                                 .screen = std::move(screen)});
    if (identity) player.options.identity = *identity;
    player.start();
    sim.run_until([&] { return player.client->ending() || (player.id && player.client->world() != nullptr); });
    return player;
}

inline PlayerId member_id(const SimPlayer& player) {
    return player.client->welcome().value().seats.players[0].value().id;
}
inline const RoomState& room_of(const SimPlayer& player) { return player.client->room().value(); }
inline const PartyState& party_of(const SimPlayer& player) { return room_of(player).party.value(); }

inline PlayerReport report_of(const Simulation& sim, const SimPlayer& player) {
    const std::vector<PlayerReport> reports = sim.server().players();
    const auto found = std::ranges::find(reports, member_id(player), &PlayerReport::id);
    if (found == reports.end()) throw Violation{"the server does not know the player"};
    return *found;
}

// As the viewer was last told.
inline const Member& member_of(const SimPlayer& viewer, PlayerId id) {
    const Member* member = room_of(viewer).find(id);
    if (member == nullptr) throw Violation{"the roster does not list the player"};
    return *member;
}

inline NoticeCode refusal_of(const SimPlayer& player) { return player.client->ending().value().why.code; }

inline bool was_told(const SimPlayer& player, std::string_view words) {
    const auto says = [&](std::string_view text) { return text.find(words) != std::string::npos; };
    return std::ranges::any_of(player.notices, says, in_english) ||
           std::ranges::any_of(player.chat, [&](const Chat& line) { return says(line.said.in_english()); });
}

inline void rename(SimPlayer& player, std::string name, Slot slot = 0) {
    Lineup lineup = player.client->lineup();
    lineup.players[slot].value().name = std::move(name);
    player.client->set_lineup(lineup);
}

inline RoundResult next_result(Simulation& sim, const SimPlayer& player) {
    sim.run_until([&] { return !player.client->result(); });
    sim.run_until([&] { return player.client->result().has_value(); });
    return player.client->result().value();
}

// As when a closed tab's link is opened again: the key is the same, but the token is new and only the first player is
// named.
inline void open_again(Simulation& sim, SimPlayer& player, std::string room) {
    player.options.join.token = random_bytes<Token>();
    player.options.join.room = std::move(room);
    player.options.join.lineup = {{player.options.join.lineup.players[0]}};
    player.options.join.new_party.reset();
    player.start();
    sim.run_until([&] { return player.client->ending() || sim.current(player); });
}

// Rounds of a few seconds.
inline const PartyOptions quick_match{
    .mode = Mode::tron, .width = 20, .height = 20, .speed = Speed::fast, .bots = 0, .wins = 2};

class Evening {
public:
    explicit Evening(const PartyOptions& options = quick_match, ServerSettings settings = {}, std::uint64_t seed = 1,
                     Services* services = nullptr)
        : sim{seed, std::move(settings), services},
          leader{arrive(sim, {.name = "Ada"}, ScreenPlan{options})},
          room{leader.client->welcome().value().room} {}

    SimPlayer& guest(std::string name, std::optional<ScreenPlan> screen = ScreenPlan{}) {
        SimPlayer& player = arrive(sim, {.name = std::move(name), .room = room}, std::move(screen));
        settle();
        return player;
    }

    void send(SimPlayer& from, PartyCommand::Action action, const SimPlayer* member = nullptr, std::uint8_t team = 0) {
        from.client->command({action, member != nullptr ? member_id(*member) : PlayerId{}, team});
        settle();
    }

    void choose(SimPlayer& from, const PartyOptions& options) {
        from.client->choose(options);
        settle();
    }

    void settle() { sim.run_for(std::chrono::milliseconds{300}); }

    Simulation sim;
    SimPlayer& leader;
    std::string room;
};

}  // namespace snake
