// Everything that the server sends to the members of a room.
#pragma once

#include "server/core/connection_manager.hpp"
#include "server/core/room.hpp"

namespace snake {

class Broadcaster {
public:
    Broadcaster(ConnectionManager& connections, Counters& counters)
        : connections_{&connections}, counters_{&counters} {}

    // These two send reliably, and only to those who are connected.
    void tell(const Session& session, const ServerMessage& message);
    void tell(const Room& room, const ServerMessage& message);

    // What a new connection must know of its room, after its Welcome.
    void brief(const Session& session);
    void tell_result(const Room& room);

    // After a room's ticks: what has changed beside the world, and then each client's keyframe or deltas.
    void broadcast(Room& room);

private:
    void send_world(Room& room);
    void send_update(const Room& room, PeerId peer, Channel channel, Update update, DeltaSet set);

    ConnectionManager* connections_;
    Counters* counters_;
    Bytes deltas_;
};

}  // namespace snake
