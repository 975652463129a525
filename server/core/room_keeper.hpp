// Keeps the rooms and their rows in the store in step. A Join for a room that is not here waits for that room's row,
// and then is sent on to the server that holds it, or has the room brought back or opened here.
#pragma once

#include <set>

#include "server/core/room_store.hpp"
#include "server/core/session_manager.hpp"

namespace snake {

class RoomKeeper {
public:
    // Without a store, every Join goes straight on and no room is kept.
    RoomKeeper(ConnectionManager& connections, RoomManager& rooms, SessionManager& sessions, Services& services);

    void join(const Caller& caller, const Join& join, Time now);

    // Before the rooms' ticks, and after them.
    void take_answers(Time now);
    void match_rows_to_rooms(Time now);

    // Call it after each change to a room.
    void save(const Room& room);

    // Closes the room, and tells its people `why`, or to come back in a moment if it can go on without this server.
    void hand_over(Room& room, const Notice& why, Time now);

    [[nodiscard]] bool keeps(const Room& room) const;

    // False while what is saved of a party would not reach the fleet.
    [[nodiscard]] bool can_hand_over(const Room& room) const {
        return !in_fleet_ || !room.party || (store_->reachable() && keeps(room));
    }

    // After a freeze another server may have the room, so it stands still for 2 s, in which the store will say so.
    [[nodiscard]] bool in_doubt(const Room& room, Time now) const { return now < doubt_until_ && keeps(room); }

private:
    struct Waiting {
        Caller caller;
        Join join;
        std::string key;
        Time deadline;
    };

    [[nodiscard]] std::vector<std::string> keys_of(const Room& room) const;
    [[nodiscard]] Room* room_with(const std::string& key) const;
    void ask(const std::string& key, const std::optional<std::string>& tried = std::nullopt);
    void wait(Waiting waiting, Time now);
    void on_answer(const RoomStore::Answer& answer, Time now);
    void settle(Room& room, const RoomStore::Answer& answer, Time now);
    void settle(Waiting waiting, const RoomStore::Answer& answer, Time now);
    void release(const std::string& key);

    ConnectionManager* connections_;
    RoomManager* rooms_;
    SessionManager* sessions_;
    Services* services_;
    RoomStore* store_;  // null for none
    bool in_fleet_;

    std::set<std::string> held_;
    std::set<std::string> asked_;
    std::vector<Waiting> waiting_;
    Time now_{Time::max()};
    Time next_match_;
    Time doubt_until_;
};

}  // namespace snake
