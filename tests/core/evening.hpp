// A simulated party: a leader who has opened it, and ways to bring guests.
#pragma once

#include <doctest/doctest.h>

#include "tests/sim/simulation.hpp"

namespace snake {

inline ScreenInfo new_screen(std::uint8_t players = 1) { return {random_bytes<ScreenSecret>(), players}; }

// Runs until the player is in or refused. Its link has 10 ms each way.
inline SimPlayer& arrive(Simulation& sim, Join join, std::optional<ScreenInfo> screen,
                         std::uint16_t protocol = newest_protocol, std::optional<KeyPair> identity = std::nullopt) {
    SimPlayer& player = sim.add({.conditions = {std::chrono::milliseconds{10}},
                                 .join = std::move(join),
                                 .compared_whole = true,
                                 .protocol = protocol});
    player.options.screen = std::move(screen);
    if (identity) player.options.identity = *identity;
    player.start();
    sim.run_until([&] { return player.client->ending() || (player.id && player.client->world() != nullptr); });
    return player;
}

inline std::uint32_t member_id(const SimPlayer& player) { return player.client->welcome().value().session_id.player; }
inline const RoomState& room_of(const SimPlayer& player) { return player.client->room().value(); }
inline const PartyState& party_of(const SimPlayer& player) { return room_of(player).party.value(); }

inline PlayerReport report_of(const Simulation& sim, const SimPlayer& player) {
    const std::vector<PlayerReport> reports = sim.server().players();
    const auto found = std::ranges::find(reports, PlayerId{member_id(player)}, &PlayerReport::id);
    if (found == reports.end()) throw Violation{"the server does not know the player"};
    return *found;
}

inline bool was_told(const SimPlayer& player, std::string_view words) {
    return std::ranges::any_of(player.chat,
                               [&](const Chat& line) { return line.text.find(words) != std::string::npos; });
}

inline RoundResult next_result(Simulation& sim, const SimPlayer& player) {
    sim.run_until([&] { return !player.client->result(); });
    sim.run_until([&] { return player.client->result().has_value(); });
    return player.client->result().value();
}

// As when a closed tab's link is opened again: the key and the name are the same, but not the token or the secret.
inline void open_again(Simulation& sim, SimPlayer& player, std::string room) {
    player.options.join.token = random_bytes<Token>();
    player.options.join.room = std::move(room);
    if (player.options.screen) player.options.screen = new_screen(player.options.screen->players);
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
          leader{arrive(sim, {.name = "Ada"}, ScreenInfo{new_screen().secret, 1, options})},
          room{leader.client->welcome().value().room} {}

    SimPlayer& guest(std::string name, std::optional<ScreenInfo> screen = new_screen(),
                     std::uint16_t protocol = newest_protocol) {
        SimPlayer& player = arrive(sim, {.name = std::move(name), .room = room}, std::move(screen), protocol);
        settle();
        return player;
    }

    void send(SimPlayer& from, PartyCommand::Action action, const SimPlayer* member = nullptr, std::uint8_t team = 0) {
        from.client->command({action, member != nullptr ? member_id(*member) : 0, team});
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
