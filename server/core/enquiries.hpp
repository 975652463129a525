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

    void ask(const Caller& caller, AskScores asked);

    // The file is read on another thread, and `answer` sends the part once it is there.
    void ask(const Caller& caller, const AskReplay& asked, Time now);

    // After the tick has gone out. It sends a few parts at most.
    void answer(Time now);

private:
    struct Fetch {
        Caller caller;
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
