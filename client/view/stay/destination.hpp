// Where a screen goes to play, and how its server is reached and trusted.
#pragma once

#include "client/netcode/options.hpp"
#include "client/view/device/device.hpp"
#include "shared/replay/replay.hpp"

namespace snake::view {

// What a screen is in its room. The last two have no snake.
enum class ScreenRole : std::uint8_t { player, pad, spectator, big_screen };

constexpr bool watches(ScreenRole role) { return role >= ScreenRole::spectator; }

// As a link says it.
constexpr LinkView view_of(ScreenRole role) {
    if (role == ScreenRole::pad) return LinkView::pad;
    return role == ScreenRole::big_screen ? LinkView::big_screen : LinkView::board;
}

struct NewParty {
    PartyOptions options;
    bool skips_lobby = false;  // the first match starts at once
    std::string note{};        // for the lobby to show
};

// Another's attempt at the daily, to be raced as a ghost.
struct Race {
    std::shared_ptr<const Replay> replay;
    std::string name{};  // of the replay, if a link can lead to it
};

struct Destination {
    GameServer server;
    std::variant<std::string, NewParty> room{};  // an empty name is the server's default room
    ScreenRole role = ScreenRole::player;
    Lineup lineup{};          // the stay fills in the first player
    bool takes_over = false;  // from another tab of this player's, even one that is in view
    bool was_there = false;   // in that party, before its server went away
    std::optional<Race> race{};
    std::optional<Day> past_day{};  // of a daily that is not today's, and so counts for nothing

    // Empty for a party that is still to be opened.
    [[nodiscard]] std::string room_name() const { return room.index() == 0 ? std::get<std::string>(room) : ""; }
};

// HOST:PORT and any path, as the player's history knows the server. Throws as parse_address does.
std::string canonical_address(const std::string& typed);

std::future<std::vector<Route>> routes_to(const Device& device, const GameServer& server);

// The player's identity, with the server's password and its key as far as they are known.
JoinOptions credentials_for(Device& device, const GameServer& server);

// Keeps those two, once the server has let the player in.
void remember_server(Device& device, const GameServer& server, const PublicKey& key);

}  // namespace snake::view
