// One player's stay in a room, playing or watching. It outlives its connection.
#pragma once

#include "server/core/delta_sender.hpp"
#include "server/core/limits.hpp"
#include "server/core/player.hpp"
#include "shared/net/transport.hpp"

namespace snake {

class Room;

struct Session : Player {
    Session(Player player, Room& joined, Ip from) : Player{std::move(player)}, room{&joined}, joined_from{from} {}

    // Its connection is closed or silent.
    [[nodiscard]] bool away(Time now) const { return !peer || now - heard_at > limits::away_after; }
    [[nodiscard]] bool present(Time now) const { return !away(now) && !hidden; }
    [[nodiscard]] Duration away_for(Time now) const { return now - heard_at - limits::away_after; }

    Room* room;
    Ip joined_from;  // it counts against this address for good, so that resuming elsewhere frees no place here

    Address address;
    std::optional<PeerId> peer;
    std::uint32_t sequence = 0;  // of the newest Input on this connection
    Ticks until_update{};        // in a still room; a new Input makes one due at once
    Time heard_at;
    Duration excused{};  // the part of its time away during which its party was paused
    bool hidden = false;
    DeltaSender delta_sender;

    RateLimiter chat;
    RateLimiter keyframes;
    RateLimiter pauses;
};

}  // namespace snake
