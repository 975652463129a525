// The messages of play, and the lists of all messages. docs/protocol.md describes the same bytes for people.
#pragma once

#include "shared/game/keyframe.hpp"
#include "shared/protocol/join.hpp"

namespace snake {

// Stays under ENet's fragment size, past which it would quietly send a datagram reliably.
inline constexpr std::size_t max_unreliable_bytes = 1100;
inline constexpr std::size_t max_client_packet_bytes = 2048;
inline constexpr std::size_t max_server_packet_bytes = std::size_t{1} << 20U;

inline constexpr std::size_t max_turns_in_flight = 16;
inline constexpr std::size_t max_score_rows = 100;
inline constexpr std::uint16_t longest_pad_lead_ms = 1000;
inline constexpr std::size_t max_replay_name_bytes = 128;
inline constexpr std::size_t replay_part_bytes = std::size_t{32} << 10U;
inline constexpr std::size_t max_fetched_replay_bytes = std::size_t{8} << 20U;

// How far the picture of a player without lag is behind the step that they are steering.
inline constexpr Ticks local_view_delay{2};

inline constexpr Ticks delta_window{64};  // in flight at once: one bit each in Update::included and Input::ack_bits

// In play, the most ticks in a row whose Update is left out because they bring no news.
inline constexpr Ticks longest_silence{2};

// From the client.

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

    // The tick of a LastLook, until its step is confirmed. The first input that has it replaces the steps that were
    // settled before the look.
    std::optional<Tick> look{};

    bool operator==(const TurnInput&) const = default;
    void serialize(auto& archive) { archive(epoch, settled, capped<max_turns_in_flight>(turns), look); }
};

// Sent unreliably: at once when it has news, and otherwise every few ticks. Each one replaces all before it.
struct Input {
    std::uint32_t sequence = 0;  // from 1 on each connection
    Tick ack_tick;               // the replica's tick; 0 before the first keyframe
    std::uint64_t ack_bits = 0;  // bit n: the delta of tick `ack_tick + 1 + n` is here, waiting behind a gap
    BySlot<TurnInput> turn_inputs{};
    Ticks silence{};     // the ticks after `ack_tick` that the client has seen pass without news
    bool lossy = false;  // it wants an Update on every tick, so that a loss heals with the next

    bool operator==(const Input&) const = default;
    void serialize(auto& archive) { archive(sequence, ack_tick, ack_bits, turn_inputs, silence, lossy); }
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

// Sent on each change. A hidden player stays connected, but gets no new snake and holds nobody up.
// A new connection begins visible.
struct Visibility {
    bool hidden = false;

    bool operator==(const Visibility&) const = default;
    void serialize(auto& archive) { archive(hidden); }
};

// Asks for the part of a replay that begins at this byte.
struct AskReplay {
    std::string name;
    std::uint32_t offset = 0;

    bool operator==(const AskReplay&) const = default;
    void serialize(auto& archive) { archive(capped<max_replay_name_bytes>(name), offset); }
};

// The player steers by a big screen, and their own tick runs this far ahead of the server's. None once they watch their
// own picture again. Sent on each change; a new connection begins with none.
struct PadLead {
    std::optional<std::uint16_t> lead_ms;

    bool operator==(const PadLead&) const = default;
    void serialize(auto& archive) { archive(lead_ms); }
};

// The guard is the client's, and steers as a key would. It reports each save, so that nothing helps in secret.
struct Saved {
    Slot slot = 0;
    std::uint32_t life = 0;
    std::uint8_t used = 0;  // in that life, this one included

    bool operator==(const Saved&) const = default;
    void serialize(auto& archive) { archive(slot, life, used); }
};

// A message's place in this list is its number on the wire.
using ClientMessage = std::variant<Input, Join, Spare, Lineup, Say, Pause, Request, Visibility, PadLead, PartyOptions,
                                   PartyCommand, AskScores, AskReplay, Saved>;

// From the server.

// Sent unreliably, with the deltas that the client still lacks: on each tick with news, and seldom on the others.
struct Update {
    Tick tick;                          // the room's newest, but older in the extra updates that carry a backlog
    std::uint8_t input_ack = 0;         // the low byte of the newest Input::sequence received
    std::optional<std::uint64_t> hash;  // of the world at `tick`, once a second
    std::uint64_t included = 0;         // bit n: `deltas` holds the delta of `tick - n`
    ByteView deltas;                    // encoded, oldest first
    std::uint8_t sequence = 0;          // it wraps. A gap in it is a loss, which a gap in the ticks is not
    std::uint8_t arrivals = 0;          // bit n: a newer Input came for `tick - n`, and since the last Update

    void serialize(auto& archive) {
        archive(tick, input_ack, hash, included, capped<max_server_packet_bytes>(deltas), sequence, arrivals);
    }
};

struct ScoreRow {
    std::string name;
    std::uint32_t score = 0;
    PublicKey identity{};
    std::string replay{};  // its name; empty if it cannot be fetched

    bool operator==(const ScoreRow&) const = default;
    void serialize(auto& archive) {
        archive(capped<max_name_bytes>(name), score, identity, capped<max_replay_name_bytes>(replay));
    }
};

struct Scores {
    AskScores asked;
    std::vector<ScoreRow> rows;  // best first

    bool operator==(const Scores&) const = default;
    void serialize(auto& archive) { archive(asked, capped<max_score_rows>(rows)); }
};

// The player's settled step would meet a rival that lag hid from them, so the snake waits and they may
// steer it again. Sent once a tick, unreliably, until an Input answers it.
struct LastLook {
    InputEpoch epoch;
    Step step;
    Tick tick;  // of the first wait, which the client must have before it answers
    Slot slot = 0;

    bool operator==(const LastLook&) const = default;
    void serialize(auto& archive) { archive(epoch, step, tick, slot); }
};

// Answers AskReplay.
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

struct Guard {
    SeatId seat;
    std::uint8_t saves = 0;  // in each life
    std::uint32_t life = 0;  // in which it last saved
    std::uint8_t used = 0;   // in that one

    [[nodiscard]] int left_in(std::uint32_t this_life) const {
        return std::max(0, saves - (this_life == life ? used : 0));
    }

    bool operator==(const Guard&) const = default;
    void serialize(auto& archive) { archive(seat, saves, life, used); }
};

// Of every seat that has saves. Sent after a Welcome and on each change, in a room that allows them.
struct Guards {
    std::vector<Guard> all;

    bool operator==(const Guards&) const = default;
    void serialize(auto& archive) { archive(capped<max_seats>(all)); }
};

// A RoundResult is sent reliably as each round ends, cut to this many places.
inline constexpr std::size_t max_sent_places = 64;

using ServerMessage = std::variant<Update, Welcome, Keyframe, Refusal, LastLook, Seats, Notice, Chat, ChatRules, Pause,
                                   RoomState, RoundResult, Scores, ReplayPart, Guards>;

}  // namespace snake
