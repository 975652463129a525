// Answers questions about scores and replays, from players and from callers who have joined no room.
#pragma once

#include <map>

#include "server/core/connection_manager.hpp"
#include "server/core/room_manager.hpp"

namespace snake {

class Enquiries {
public:
    Enquiries(const ServerSettings& settings, ConnectionManager& connections, const RoomManager& rooms,
              Services& services)
        : settings_{&settings}, connections_{&connections}, rooms_{&rooms}, services_{&services} {}

    void ask(PeerId peer, AskScores asked);

    // The file is read on another thread, and `answer` sends the part once it is there.
    void ask(PeerId peer, const AskReplay& asked, Time now);

    // After the tick has gone out. It sends a few parts at most.
    void answer(Time now);

private:
    struct Fetch {
        PeerId peer;
        std::uint64_t connection;  // the peer's number may be another caller's by the time the part is read
        std::future<ReplayPart> part;
    };

    const ServerSettings* settings_;
    ConnectionManager* connections_;
    const RoomManager* rooms_;
    Services* services_;
    std::list<Fetch> fetches_;
    std::map<Ip, RateLimiter> rates_;
};

}  // namespace snake
