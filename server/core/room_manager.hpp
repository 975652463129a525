// The server's rooms: which of them a Join asks for, which a newcomer gets, and when one closes.
#pragma once

#include "server/core/room.hpp"

namespace snake {

// For a client whose protocol is too old for the room.
Refusal too_old_for(std::string_view room);

Refusal no_room_left();

// Someone who asks to join.
struct Applicant {
    const Join* join;
    const ScreenInfo* screen;  // null for a plain Join
    PeerId peer;
    PublicKey identity;
    std::uint16_t protocol;
    Couch couch;

    // At the couch, each of whom needs a seat.
    [[nodiscard]] int players() const {
        return screen != nullptr ? std::clamp<int>(screen->players, 1, max_screen_players) : 1;
    }
};

class RoomManager {
public:
    explicit RoomManager(const ServerSettings& settings) : settings_{&settings} {}

    // Where the applicant may have been before: the party that has or had that code, or every copy of the room.
    std::vector<Room*> rooms_asked_for(const Applicant& applicant);

    // The room for a newcomer, or why there is none. That is the room of the others at their couch, a party, or a copy
    // of the room asked for that has space. With no name, the first listed room that the protocol can play.
    std::variant<Room*, Refusal> room_for(const Applicant& applicant, Time now);

    // Why the room has no space for so many more, if it has none.
    static std::optional<Refusal> lack_of_seats(const Room& room, const Applicant& applicant, int players, Time now);

    void renew_code(Room& room);
    void close_empty_rooms();

    [[nodiscard]] std::list<Room>& rooms() { return rooms_; }
    [[nodiscard]] const std::list<Room>& rooms() const { return rooms_; }

    // The rooms that the protocol can play, the default one first.
    [[nodiscard]] std::vector<ListedRoom> listing(std::uint16_t protocol) const;

    [[nodiscard]] std::vector<std::string> listed_names() const;

private:
    // A room that is not a party, as it would be opened.
    struct Choice {
        std::string name;
        bool listed;
        const RoomSettings* settings;
        std::optional<Mode> mode{};  // in place of that of the settings

        [[nodiscard]] RoomSettings wanted() const;
        [[nodiscard]] bool describes(const Room& room) const;
    };

    [[nodiscard]] std::vector<Choice> listed() const;
    [[nodiscard]] Choice choice_for(const Applicant& applicant) const;
    Room* party_asked_for(const Applicant& applicant);
    std::variant<Room*, Refusal> copy_for(const Applicant& applicant, Time now);
    std::variant<Room*, Refusal> open_party(const PartyOptions& options, Time now);
    std::variant<Room*, Refusal> open(std::string name, bool is_listed, RoomSettings settings,
                                      std::optional<Party> party, Time now);
    Room* party_with(std::string_view code);
    std::string unused_code();

    const ServerSettings* settings_;
    std::list<Room> rooms_;
};

}  // namespace snake
