// The server's rooms, the players in them, and which room a newcomer gets.
#pragma once

#include <list>

#include "server/core/limits.hpp"
#include "server/core/room_game.hpp"
#include "shared/net/transport.hpp"

namespace snake {

struct Room;

// A person in a room, playing or watching. It outlives its connection.
struct Session {
    PlayerId id{};
    PublicKey identity{};
    Token token{};
    std::string name;
    std::string folded_name;
    Room* room = nullptr;
    std::optional<SeatId> seat;
    Ip joined_from;  // which it counts against, or resuming from a second address would make room on the first

    Address address;
    std::optional<PeerId> peer;
    std::uint32_t sequence = 0;  // of the newest Input on this connection
    Time heard_at;
    DeltaSender delta_sender;

    RateLimiter chat;
    RateLimiter keyframes;
    RateLimiter pauses;

    [[nodiscard]] bool away(Time now) const { return !peer || now - heard_at > limits::away_after; }
};

struct Room {
    std::string name;  // shared by its copies
    bool listed = false;
    RoomGame game;
    std::list<Session> sessions{};  // a list, since players are pointed at
    RateLimiter chat{};
    Tick hashed_at{};
};

class RoomManager {
public:
    explicit RoomManager(const ServerSettings& settings) : settings_{&settings} {}

    // An open copy with space, or else a new one. Null if that would be one room too many.
    Room* room_for(std::string_view wanted, bool spectate);
    void close_empty_rooms();

    [[nodiscard]] std::list<Room>& rooms() { return rooms_; }
    [[nodiscard]] const std::list<Room>& rooms() const { return rooms_; }

    // The default room comes first.
    [[nodiscard]] std::vector<ListedRoom> listing() const;

private:
    [[nodiscard]] std::vector<std::pair<std::string, RoomSettings>> listed() const;

    const ServerSettings* settings_;
    std::list<Room> rooms_;
};

}  // namespace snake
