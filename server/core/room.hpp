// A room and the people in it, and the order of its evening: waiting, rounds, the end of a match, waiting again.
#pragma once

#include <list>

#include "server/core/limits.hpp"
#include "server/core/party.hpp"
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

    std::optional<ScreenSecret> screen{};  // none for a program or a released client
    int players_to_follow = 0;             // from its screen
    Time joined_at{};
    bool ready = false;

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
    [[nodiscard]] bool can_lead() const { return seat && screen; }
    [[nodiscard]] bool shares_screen(const Session& other) const {
        return this == &other || (screen && screen == other.screen);
    }
};

struct Room {
    std::string name;  // shared by its copies
    bool listed = false;
    RoomGame game;
    std::optional<Party> party{};
    std::list<Session> sessions{};  // a list, so that pointers to them stay valid
    RateLimiter chat{};
    Tick hashed_at{};
    Tick waiting_since{};
    bool changed = false;   // its RoomState, since that was last sent
    std::string summary{};  // as last sent
};

// Before each tick: holds the next round back after a match or for want of players, and ends such a wait.
void direct(Room& room);

void start_match(Room& room);
void return_to_lobby(Room& room);

// Gives a party that lacks a leader the person who has been there longest, preferring one who is present.
void appoint_leader(Room& room, Time now);

// True for the players at the screen of a party's leader.
bool leads(const Session& session);

// Less the seats that are kept for players who are following another from the same screen.
int free_seats(const Room& room, Time now);

// None for a room that has only endless rounds.
std::optional<RoomState> state_of(const Room& room);

// The state in a sentence, for released clients, which can be told only by chat. Empty if there is nothing to say.
std::string summary_of(const Room& room, const RoomState& state);

}  // namespace snake
