// The messages by which a client gets in: the hellos, the Join with the players at its screen, and the answers.
#pragma once

#include <variant>

#include "shared/net/transport.hpp"
#include "shared/protocol/chat.hpp"
#include "shared/protocol/keys.hpp"
#include "shared/protocol/notice.hpp"
#include "shared/protocol/query.hpp"
#include "shared/protocol/room_state.hpp"

namespace snake {

inline constexpr std::size_t max_link_bytes = 512;
inline constexpr std::size_t max_controls_bytes = 16;

// The first packet each way, and the only one that is not sealed.
struct Hello {
    std::uint16_t protocol = protocol_version;
    PublicKey identity{};
    PublicKey ephemeral_key{};

    bool operator==(const Hello&) const = default;
    void serialize(auto& archive) { archive(protocol, identity, ephemeral_key); }
};

// In place of the server's Hello. The text is English, for a client of another version, which cannot word our codes.
struct HelloRefusal {
    Reason reason = Reason::other;
    std::string text;

    bool operator==(const HelloRefusal&) const = default;
    void serialize(auto& archive) { archive(reason, capped<max_chat_bytes>(text)); }
};

using HelloReply = std::variant<Hello, HelloRefusal>;

// One connection serves all the players at a screen, each in a slot of their own. Slot 0 is always taken.
using Slot = std::uint8_t;
inline constexpr Slot max_screen_players = 4;

template <class T>
using BySlot = std::array<std::optional<T>, max_screen_players>;

// How many saves a player's guard has. An automatic one has more, the further they are behind in a party's match.
enum class GuardLevel : std::uint8_t { automatic, off, full };
constexpr GuardLevel last_of(GuardLevel /*any*/) { return GuardLevel::full; }

struct LocalPlayer {
    std::string name;
    std::optional<ColourId> colour{};  // granted unless another person has it while some colour is free of people
    std::string controls{};            // the client's own note of what steers them, which the server only hands back
    GuardLevel guard = GuardLevel::automatic;

    bool operator==(const LocalPlayer&) const = default;
    void serialize(auto& archive) {
        archive(capped<max_name_bytes>(name), colour, capped<max_controls_bytes>(controls), guard);
    }
};

// Who is at the screen. As a message it renames, recolours, adds and drops players, and Seats answers it.
struct Lineup {
    BySlot<LocalPlayer> players{};

    bool operator==(const Lineup&) const = default;
    void serialize(auto& archive) { archive(players); }
};

// A client's own random name for its session. With the same identity, it takes the session over from any address.
using Token = std::array<std::uint8_t, 16>;

struct Join {
    Token token{};
    Role role = Role::player;
    Lineup lineup{};     // a screen that comes back also gets those of its players whom this leaves out
    std::string room{};  // empty for the server's default
    std::string password{};
    std::optional<PartyOptions> new_party{};  // opens a party, in place of the room asked for
    bool takes_over = false;                  // even from a screen with this identity that is in view
    std::string tried{};  // the name of the server of a fleet that this Join was meant for, if the client knows one

    bool operator==(const Join&) const = default;
    void serialize(auto& archive) {
        archive(token, role, lineup, capped<max_room_bytes>(room), capped<max_password_bytes>(password), new_party,
                takes_over, capped<max_fleet_name>(tried));
    }
};

// Sent in place of Join, by a second connection of the same identity. From then on it carries a copy of the first
// one's unreliable messages, both ways, and ends with it.
struct Spare {
    PublicKey main{};  // the ephemeral key in the first connection's Hello

    bool operator==(const Spare&) const = default;
    void serialize(auto& archive) { archive(main); }
};

// Names one session on a server, across connections. A client has resumed if the Welcome names the one that it knew.
// Only the client can tell, since the server does not know which of its Welcomes arrived.
struct SessionId {
    std::uint64_t run = 0;     // random at each start of the server, to tell a restart from an expired seat
    std::uint32_t number = 0;  // counts the sessions of a run

    bool operator==(const SessionId&) const = default;
    void serialize(auto& archive) { archive(run, number); }
};

struct SeatedPlayer {
    PlayerId id{};
    std::optional<SeatId> seat;  // none for a spectator
    std::string name;            // as the others see it
    LocalPlayer wish{};          // as the screen asked, for a tab that is opened anew

    bool operator==(const SeatedPlayer&) const = default;
    void serialize(auto& archive) { archive(id, seat, capped<max_name_bytes>(name), wish); }
};

// The players that the server has for this screen.
struct Seats {
    BySlot<SeatedPlayer> players{};
    std::uint32_t requests = 0;  // the reliable messages that the session has handled. A resume sends the rest again.

    bool operator==(const Seats&) const = default;
    void serialize(auto& archive) { archive(players, requests); }
};

// Answers Join. A keyframe follows.
struct Welcome {
    SessionId session_id;
    Seats seats{};
    bool remembered = false;  // the session is new, but the room has kept these players' wins and points
    std::string room{};
    std::string server_name{};
    std::string public_url{};  // where the host says that guests reach the page; empty if the host does not say
    ChatRules chat{};
    FleetServer home{};  // this server, to which a resume or a spare must come

    bool operator==(const Welcome&) const = default;
    void serialize(auto& archive) {
        archive(session_id, seats, remembered, capped<max_room_bytes>(room), capped<max_server_name_bytes>(server_name),
                capped<max_link_bytes>(public_url), chat, home);
    }
};

// The server will not have this client, or not any longer. The connection then closes.
struct Refusal {
    Notice why;
    FleetServer elsewhere{};  // with `moving`, the server to try next; any if it has no name

    bool operator==(const Refusal&) const = default;
    void serialize(auto& archive) { archive(why, elsewhere); }
};

}  // namespace snake
