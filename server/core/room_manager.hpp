// The server's rooms, and which room a newcomer gets.
#pragma once

#include "server/core/room.hpp"

namespace snake {

// For a client whose protocol is too old for the room.
Refusal too_old_for(std::string_view room);

class RoomManager {
public:
    explicit RoomManager(const ServerSettings& settings) : settings_{&settings} {}

    // The room for a newcomer, or why there is none. That is the room of the others at their screen, a party, or a copy
    // of the room asked for that has space. With no name, the first listed room that the protocol can play.
    std::variant<Room*, Refusal> room_for(const Join& join, const ScreenInfo* screen, std::uint16_t protocol, Time now);
    void close_empty_rooms();

    [[nodiscard]] std::list<Room>& rooms() { return rooms_; }
    [[nodiscard]] const std::list<Room>& rooms() const { return rooms_; }

    // The rooms that the protocol can play, the default one first.
    [[nodiscard]] std::vector<ListedRoom> listing(std::uint16_t protocol) const;

private:
    std::variant<Room*, Refusal> copy_of(const std::string& name, int seats, std::uint16_t protocol, Time now);
    std::variant<Room*, Refusal> open_party(const PartyOptions& options);
    std::variant<Room*, Refusal> open(Room room);
    Room* party_with(std::string_view code);
    [[nodiscard]] std::vector<std::pair<std::string, RoomSettings>> listed() const;

    const ServerSettings* settings_;
    std::list<Room> rooms_;
};

}  // namespace snake
