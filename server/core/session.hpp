// One screen's stay in a room, playing or watching. It outlives its connection.
#pragma once

#include "server/core/delta_sender.hpp"
#include "server/core/limits.hpp"
#include "server/core/roster.hpp"
#include "server/core/update_pacer.hpp"
#include "shared/net/transport.hpp"

namespace snake {

class Room;

struct Session {
    // Its connection is closed or silent.
    [[nodiscard]] bool away(Time now) const { return !peer || now - heard_at > limits::away_after; }
    [[nodiscard]] Duration away_for(Time now) const { return now - heard_at - limits::away_after; }

    // The player in slot 0, whose id, key and token stand for the screen.
    [[nodiscard]] Player& first() const { return *players.front(); }

    Room* room;
    std::uint32_t number;
    // It counts against this address for good, so that resuming elsewhere frees no place here. A session that was
    // brought back with its party has none until its screen is back.
    std::optional<Ip> joined_from{};
    bool brought_back = false;
    std::vector<Player*> players{};  // in the room's roster
    std::uint32_t requests = 0;      // the reliable messages that it has sent; see Seats

    Address address{};
    std::optional<PeerId> peer{};
    std::uint32_t sequence = 0;  // of the newest Input on this connection
    Time heard_at{};
    Duration excused{};  // the part of its time away during which its party was paused
    bool hidden = false;
    DeltaSender delta_sender{};
    UpdatePacer update_pacer{};

    RateLimiter chat{};
    RateLimiter keyframes{};
    RateLimiter pauses{};
};

}  // namespace snake
