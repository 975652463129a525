// The server's rooms, the sessions in them, and which room a newcomer gets.
#pragma once

#include <list>

#include "server/core/limits.hpp"
#include "server/core/room_game.hpp"
#include "shared/net/transport.hpp"

namespace snake {

struct Room;

// One person's stay in a room, playing or watching. It outlives its connection.
struct Session {
    PlayerId id{};
    PublicKey identity{};
    Token token{};
    std::string name;
    std::string folded_name;
    Room* room = nullptr;
    std::optional<SeatId> seat;
    Ip joined_from;  // it counts against this address for good, so that resuming elsewhere frees no place here

    Address address;
    std::optional<PeerId> peer;
    std::uint16_t protocol = oldest_protocol;  // of the latest connection
    std::uint32_t sequence = 0;                // of the newest Input on this connection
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
    std::list<Session> sessions{};  // a list, so that pointers to them stay valid
    RateLimiter chat{};
    Tick hashed_at{};
};

// For a client whose protocol is too old for the room.
Refusal too_old_for(std::string_view room);

class RoomManager {
public:
    explicit RoomManager(const ServerSettings& settings) : settings_{&settings} {}

    // An open copy with space, or else a new one, or why there is neither. With no name, the first listed room that
    // the protocol can play.
    std::variant<Room*, Refusal> room_for(std::string_view wanted, bool spectate, std::uint16_t protocol);
    void close_empty_rooms();

    [[nodiscard]] std::list<Room>& rooms() { return rooms_; }
    [[nodiscard]] const std::list<Room>& rooms() const { return rooms_; }

    // The rooms that the protocol can play, the default one first.
    [[nodiscard]] std::vector<ListedRoom> listing(std::uint16_t protocol) const;

private:
    [[nodiscard]] std::vector<std::pair<std::string, RoomSettings>> listed() const;

    const ServerSettings* settings_;
    std::list<Room> rooms_;
};

}  // namespace snake
