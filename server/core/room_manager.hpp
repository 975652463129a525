// The server's rooms: which of them a Join asks for, which a newcomer gets, and when one closes.
#pragma once

#include "server/core/room.hpp"

namespace snake {

// A screen that asks to join.
struct Applicant {
    const Join* join;
    PublicKey identity;
    Lineup lineup{};          // the Join's, checked
    std::string free_code{};  // for a party that it opens; empty for any

    [[nodiscard]] int players() const {
        return static_cast<int>(std::ranges::count_if(lineup.players, [](const auto& one) { return one.has_value(); }));
    }

    // Its first player, if the room knows them.
    [[nodiscard]] const Player* in(const Room& room) const { return room.roster().recognise(identity, *join); }
};

bool names_party(const Join& join);

using RoomChoice = std::variant<Room*, Notice>;

class RoomManager {
public:
    explicit RoomManager(const ServerSettings& settings) : settings_{&settings} {}

    // Null if the Join names none that is here.
    Room* party_asked_for(const Join& join);

    // Where the applicant may have been before: the party that has or had that code, or every copy of the room.
    std::vector<Room*> rooms_asked_for(const Applicant& applicant);

    // The room for a screen that has no session, or why there is none: a party, or a copy of the room asked for that
    // has space. With no name, the first listed room.
    RoomChoice room_for(const Applicant& applicant, Time now);

    // The key of the row that decides where the Join belongs, or for a new party a code to try. None if it is here.
    std::optional<std::string> key_to_look_up(const Join& join);

    // With nobody in it. With no code, it gets an unused one.
    RoomChoice open_party(const PartyOptions& options, std::string code, Time now);

    std::string unused_code();
    void renew_code(Room& room);
    void close_empty_rooms();

    [[nodiscard]] std::list<Room>& rooms() { return rooms_; }
    [[nodiscard]] const std::list<Room>& rooms() const { return rooms_; }

    // The default one comes first.
    [[nodiscard]] std::vector<ListedRoom> listing() const;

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
    [[nodiscard]] Choice choice_for(const Join& join) const;
    RoomChoice copy_for(const Applicant& applicant, Time now);
    RoomChoice open(std::string name, bool is_listed, RoomSettings settings, std::optional<PartyState> party, Time now);
    Room* party_with(std::string_view code);

    const ServerSettings* settings_;
    std::list<Room> rooms_;
};

}  // namespace snake
