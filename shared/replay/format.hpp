// The bytes of a replay: a signature, then records, each framed with its length and a checksum.
// docs/files.md describes the same for people.
#pragma once

#include <variant>

#include "shared/base/sentence.hpp"
#include "shared/game/command.hpp"
#include "shared/game/house_rules.hpp"
#include "shared/game/keyframe.hpp"
#include "shared/game/result.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {

inline constexpr std::uint8_t replay_format = 4;  // old_formats.hpp reads the earlier ones
inline constexpr std::string_view replay_extension = ".snakereplay";

// A round that outgrows either limit is recorded up to it.
inline constexpr std::size_t max_replay_bytes = std::size_t{64} << 20U;
inline constexpr Ticks longest_replay = std::chrono::hours{6};

// The message continues a sentence that begins with the file's name: "is not a replay".
struct ReplayError : std::runtime_error, Sentence {
    explicit ReplayError(const std::string& fault, const std::string& for_players = N_("That replay is damaged."))
        : std::runtime_error{fault}, Sentence{for_players} {}
};

namespace record {

// The first record.
struct Header {
    std::uint32_t rules = 0;      // the version that it was played under
    std::uint32_t day = 0;        // the UTC date that the round counts for, in days since 1970
    std::uint64_t unix_time = 0;  // of its start
    std::uint64_t seed = 0;
    std::string room;
    Keyframe world;  // just before the round's first tick

    void serialize(auto& archive) { archive(rules, day, unix_time, seed, capped<max_room_bytes>(room), world); }
};

// Up to a second of play. The commands lie apart from the deltas, so that playing need not understand them.
struct TickBlock {
    std::uint8_t ticks = 0;
    ByteView deltas;                    // a Delta for each tick
    ByteView commands;                  // a list of commands for each tick
    std::optional<std::uint64_t> hash;  // of the world after the last tick: once a second, and at the round's end

    void serialize(auto& archive) {
        archive(ticks, capped<max_replay_bytes>(deltas), capped<max_replay_bytes>(commands), hash);
    }
};

// Who the person now in a seat is.
struct Identity {
    SeatId seat;
    PublicKey key{};

    void serialize(auto& archive) { archive(seat, key); }
};

// Only in format 3, where it follows the RoundResult of a cup's round.
struct CupPoints {
    std::vector<std::uint32_t> by_place;

    void serialize(auto& archive) { archive(capped<max_seats>(by_place)); }
};

// The last record, which a crash leaves out.
struct Footer {
    Ticks length{};
    bool finished = false;      // otherwise the room closed first
    std::uint32_t players = 0;  // who had a snake, bots included
    std::string leader;         // the winner, or failing one whoever scored most
    std::uint32_t score = 0;    // the leader's

    bool operator==(const Footer&) const = default;
    void serialize(auto& archive) { archive(length, finished, players, capped<max_name_bytes>(leader), score); }
};

}  // namespace record

// HouseRules follows the header, and RoundResult the last tick of a finished round.
// A ColourChosen stands by itself only in format 3, after the tick in which its wearer joined.
// A record's place in this list is its number in the file: add only at the end.
using Record = std::variant<record::Header, record::TickBlock, record::Identity, record::Footer, HouseRules,
                            RoundResult, event::ColourChosen, record::CupPoints>;

inline constexpr std::size_t signature_bytes = 9;
void append_signature(Bytes& file);

// `payload` is an encoded Record.
void append_frame(ByteView payload, Bytes& file);

// One tick's part of TickBlock::commands. Reading throws Malformed.
void append_commands(std::span<const Command> commands, Bytes& out);
void read_commands(ByteView& bytes, std::vector<Command>& commands);

// Reads a file's records in order. They point into its bytes. Every failure is a ReplayError.
class RecordReader {
public:
    explicit RecordReader(ByteView file);

    [[nodiscard]] const record::Header& header() const { return header_; }

    // As the TickBlocks of this file have it.
    [[nodiscard]] std::uint64_t hash_of(const World& world) const;

    // The next record after the header. None at the end of the file, or where it was cut short.
    std::optional<Record> next();

private:
    std::optional<Record> read_record();

    std::size_t size_;
    std::uint8_t format_;
    ByteView rest_;
    record::Header header_;
    Ticks ticks_{};
    bool closed_ = false;
};

// The same file, with no room's name in its header. It must be one that RecordReader opens.
Bytes without_room_name(ByteView file);

// The footer in the last bytes of a file, if there is one.
std::optional<record::Footer> find_footer(ByteView tail);

}  // namespace snake
