// Every message of a connection. docs/protocol.md describes the same bytes for people.
#pragma once

#include <variant>

#include "shared/game/keyframe.hpp"
#include "shared/game/result.hpp"
#include "shared/protocol/chat.hpp"
#include "shared/protocol/colours.hpp"
#include "shared/protocol/keys.hpp"
#include "shared/protocol/party.hpp"
#include "shared/protocol/query.hpp"

namespace snake {

// Stays under ENet's fragment size, past which it would quietly send a datagram reliably.
inline constexpr std::size_t max_unreliable_bytes = 1100;
inline constexpr std::size_t max_client_packet_bytes = 2048;
inline constexpr std::size_t max_server_packet_bytes = std::size_t{1} << 20U;

inline constexpr std::size_t max_turns_in_flight = 16;
inline constexpr std::size_t max_score_rows = 100;
inline constexpr std::size_t max_score_rows_in_protocol_1 = 20;
inline constexpr std::size_t max_link_bytes = 512;
inline constexpr std::size_t max_replay_name_bytes = 128;
inline constexpr std::size_t replay_part_bytes = std::size_t{32} << 10U;
inline constexpr std::size_t max_fetched_replay_bytes = std::size_t{8} << 20U;

// How far the picture of a player without lag is behind the step that they are steering.
inline constexpr Ticks local_view_delay{2};

inline constexpr Ticks delta_window{64};  // in flight at once: one bit each in Update::included and Input::ack_bits

// A client's own random name for its seat. With the same identity, it takes the seat over from any address.
using Token = std::array<std::uint8_t, 16>;

// The last two are of protocol 3: the party's code is wrong or missing, or the name is not allowed. Older clients are
// told `other`.
enum class Reason : std::uint8_t {
    other,
    full,
    password,
    banned,
    version,
    too_fast,
    kicked,
    shutting_down,
    code,
    name
};
constexpr Reason last_of(Reason /*any*/) { return Reason::name; }

// The server will not have this client, or not any longer. `text` is a whole sentence for the player.
struct Refusal {
    OpenEnum<Reason> reason = Reason::other;
    std::string text;

    bool operator==(const Refusal&) const = default;
    void serialize(auto& archive) { archive(reason, capped<2 * max_chat_bytes>(text)); }
};

// The first packet each way, and the only one that is not sealed.
struct Hello {
    std::uint16_t protocol = newest_protocol;
    PublicKey identity{};
    PublicKey ephemeral_key{};

    bool operator==(const Hello&) const = default;
    void serialize(auto& archive) { archive(protocol, identity, ephemeral_key); }
};

using HelloReply = std::variant<Hello, Refusal>;

// From the client.

struct Join {
    Token token{};
    std::string name;
    std::string room;  // empty for the server's default
    std::string password;
    bool spectate = false;
    bool enquires = false;  // it joins no room, and only asks for scores and replays

    bool operator==(const Join&) const = default;
    void serialize(auto& archive) {
        archive(token, capped<max_name_bytes>(name), capped<max_room_bytes>(room), capped<max_password_bytes>(password),
                spectate);
        archive.since(cup_protocol, enquires);
    }
};

// Protocol 2. A person's Join. Programs send the plain one.
struct ScreenJoin {
    Join join;
    ScreenInfo screen;

    bool operator==(const ScreenJoin&) const = default;
    void serialize(auto& archive) { archive(join, screen); }
};

// A turn names a step, not a time, so it lands on the same cell however late it arrives.
struct StepTurn {
    Step step;
    Direction direction = Direction::up;

    bool operator==(const StepTurn&) const = default;
    void serialize(auto& archive) { archive(step, direction); }
};

// Names one unbroken run of a snake's steps: a new life or a suspension begins another. Input for an old one is stale.
struct InputEpoch {
    std::uint32_t life = 0;
    std::uint32_t stops = 0;

    bool operator==(const InputEpoch&) const = default;
    void serialize(auto& archive) { archive(life, stops); }
};

struct TurnInput {
    InputEpoch epoch;
    Step settled;                 // the direction of every step up to this one is final
    std::vector<StepTurn> turns;  // all those past the last confirmed step

    bool operator==(const TurnInput&) const = default;
    void serialize(auto& archive) { archive(epoch, settled, capped<max_turns_in_flight>(turns)); }
};

// Sent unreliably: at once when it has news, and otherwise every few ticks. Each one replaces all before it.
struct Input {
    std::uint32_t sequence = 0;  // from 1 on each connection
    Tick ack_tick;               // the replica's tick; 0 before the first keyframe
    std::uint64_t ack_bits = 0;  // bit n: the delta of tick `ack_tick + 1 + n` is here, waiting behind a gap
    TurnInput turn_input;

    bool operator==(const Input&) const = default;
    void serialize(auto& archive) { archive(sequence, ack_tick, ack_bits, turn_input); }
};

// Protocol 2. Sent in place of Input from a LastLook until its step is confirmed. The first one that the server gets
// replaces the steps that were settled before the look.
struct RevisedInput {
    Input input;
    Tick look;  // the tick that the LastLook named

    bool operator==(const RevisedInput&) const = default;
    void serialize(auto& archive) { archive(input, look); }
};

struct Say {
    std::string text;

    bool operator==(const Say&) const = default;
    void serialize(auto& archive) { archive(capped<max_chat_bytes>(text)); }
};

// From a client, a request. From the server, the room's state.
struct Pause {
    bool paused = false;

    bool operator==(const Pause&) const = default;
    void serialize(auto& archive) { archive(paused); }
};

struct AskScores {
    Mode mode = Mode::arena;
    bool today = false;  // otherwise of all time

    bool operator==(const AskScores&) const = default;
    void serialize(auto& archive) { archive(mode, today); }
};

enum class Request : std::uint8_t {
    leave,     // give the seat up now, instead of keeping it reserved
    wake,      // a resting player pressed a key
    keyframe,  // the replica disagrees with the server's hash
};
constexpr Request last_of(Request /*any*/) { return Request::keyframe; }

// Protocol 3. Sent on each change. A hidden player stays connected, but gets no new snake and holds nobody up.
// A new connection begins visible.
struct Visibility {
    bool hidden = false;

    bool operator==(const Visibility&) const = default;
    void serialize(auto& archive) { archive(hidden); }
};

// Protocol 3. Asks for the part of a replay that begins at this byte.
struct AskReplay {
    std::string name;
    std::uint32_t offset = 0;

    bool operator==(const AskReplay&) const = default;
    void serialize(auto& archive) { archive(capped<max_replay_name_bytes>(name), offset); }
};

// Protocol 3. Sent in place of Join, by a second connection of the same identity. From then on it carries a copy of the
// first one's unreliable messages, both ways, and ends with it.
struct Spare {
    PublicKey main{};  // the ephemeral key in the first connection's Hello

    bool operator==(const Spare&) const = default;
    void serialize(auto& archive) { archive(main); }
};

// A message's place in this list is its number on the wire: add only at the end. An unknown one is ignored.
using ClientMessage = std::variant<Input, Join, Say, Pause, AskScores, Request, RevisedInput, ScreenJoin, PartyOptions,
                                   PartyCommand, Visibility, ChooseColour, PadLead, AskReplay, Spare>;

// From the server.

// Sent unreliably, with the deltas that the client still lacks: once a tick, but less often in a lobby or a pause.
struct Update {
    Tick tick;                          // the room's newest, but older in the extra updates that carry a backlog
    std::uint8_t input_ack = 0;         // the low byte of the newest Input::sequence received
    std::optional<std::uint64_t> hash;  // of the world at `tick`, once a second
    std::uint64_t included = 0;         // bit n: `deltas` holds the delta of `tick - n`
    ByteView deltas;                    // encoded, oldest first

    void serialize(auto& archive) { archive(tick, input_ack, hash, included, capped<max_server_packet_bytes>(deltas)); }
};

// Names one session on a server, across connections. A client has resumed if the Welcome names the one that it knew.
// Only the client can tell, since the server does not know which of its Welcomes arrived.
struct SessionId {
    std::uint64_t run = 0;     // random at each start of the server, to tell a restart from an expired seat
    std::uint32_t player = 0;  // counts the joins of a run

    bool operator==(const SessionId&) const = default;
    void serialize(auto& archive) { archive(run, player); }
};

// Answers Join. A keyframe follows.
struct Welcome {
    SessionId session_id;
    std::optional<SeatId> seat;
    std::string name;  // as the others see it
    std::string room;
    std::string server_name;
    std::string public_url{};  // where the host says that guests reach the page; empty if the host does not say
    ChatMode chat = ChatMode::free;

    bool operator==(const Welcome&) const = default;
    void serialize(auto& archive) {
        archive(session_id, seat, capped<max_name_bytes>(name), capped<max_room_bytes>(room),
                capped<max_server_name_bytes>(server_name));
        archive.since(cup_protocol, capped<max_link_bytes>(public_url), chat);
    }
};

struct Chat {
    std::string from;  // empty for a notice from the server
    std::string text;

    bool operator==(const Chat&) const = default;
    void serialize(auto& archive) { archive(capped<max_name_bytes>(from), capped<max_chat_bytes>(text)); }
};

struct ScoreRow {
    std::string name;
    std::uint32_t score = 0;
    PublicKey identity{};
    std::string replay{};  // its name; empty if it cannot be fetched

    bool operator==(const ScoreRow&) const = default;
    void serialize(auto& archive) {
        archive(capped<max_name_bytes>(name), score, identity);
        archive.since(cup_protocol, capped<max_replay_name_bytes>(replay));
    }
};

struct Scores {
    AskScores asked;
    std::vector<ScoreRow> rows;  // best first

    bool operator==(const Scores&) const = default;
    void serialize(auto& archive) { archive(asked, capped<max_score_rows>(rows)); }
};

// Protocol 2. The player's settled step would meet a rival that lag hid from them, so the snake waits and they may
// steer it again. Sent once a tick, unreliably, until a RevisedInput answers it.
struct LastLook {
    InputEpoch epoch;
    Step step;
    Tick tick;  // of the first wait, which the client must have before it answers

    bool operator==(const LastLook&) const = default;
    void serialize(auto& archive) { archive(epoch, step, tick); }
};

// Protocol 3. Answers AskReplay.
struct ReplayPart {
    enum class Status : std::uint8_t { found, busy, gone, withheld, too_large };
    friend constexpr Status last_of(Status /*any*/) { return Status::too_large; }

    AskReplay asked;
    Status status = Status::gone;
    std::uint32_t size = 0;  // of the whole replay
    Bytes bytes{};

    bool operator==(const ReplayPart&) const = default;
    void serialize(auto& archive) { archive(asked, status, size, capped<replay_part_bytes>(bytes)); }
};

// Protocol 2 sends a RoundResult reliably as each round ends, cut to this many places.
inline constexpr std::size_t max_sent_places = 64;

// Add only at the end, as with ClientMessage.
using ServerMessage = std::variant<Update, Welcome, Keyframe, Refusal, Chat, Pause, Scores, LastLook, RoomState,
                                   RoundResult, Colours, ReplayPart>;

}  // namespace snake
