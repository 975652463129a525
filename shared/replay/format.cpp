#include "shared/replay/format.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include "shared/protocol/archive.hpp"
#include "shared/replay/old_formats.hpp"

namespace snake {

template void encode(const Record&, Bytes&);
template void decode_front(ByteView&, Record&);

namespace {

// As in PNG, the high bit and the line end show up a transfer that took the file for text.
constexpr std::array<std::uint8_t, signature_bytes - 1> replay_magic{0x89, 'S', 'N', 'A', 'K', 'E', '\r', '\n'};

// A frame is the payload's length, the complement of that, the payload and its checksum. The complement tells a
// damaged length from a file that was cut short.
constexpr std::size_t length_bytes = 4;
constexpr std::size_t frame_head_bytes = 2 * length_bytes;
using Checksum = std::array<std::uint8_t, crypto_shorthash_siphash24_BYTES>;
constexpr std::size_t frame_overhead = frame_head_bytes + sizeof(Checksum);

Checksum checksum_of(ByteView payload) {
    constexpr std::array<std::uint8_t, crypto_shorthash_siphash24_KEYBYTES> no_key{};
    Checksum checksum{};
    crypto_shorthash_siphash24(checksum.data(), payload.data(), payload.size(), no_key.data());
    return checksum;
}

void append_length(std::uint32_t length, Bytes& file) {
    for (unsigned byte = 0; byte < length_bytes; ++byte)
        file.push_back(static_cast<std::uint8_t>(length >> (8 * byte)));
}

std::uint32_t read_length(ByteView bytes) {
    std::uint32_t length = 0;
    for (unsigned byte = 0; byte < length_bytes; ++byte) length |= std::uint32_t{bytes[byte]} << (8 * byte);
    return length;
}

// Takes a frame off the front of `bytes`, and returns its payload. None if they end first. Throws Malformed.
std::optional<ByteView> take_frame(ByteView& bytes) {
    if (bytes.size() < frame_head_bytes) return std::nullopt;
    const std::size_t length = read_length(bytes);
    if (length != ~read_length(bytes.subspan(length_bytes))) throw Malformed{"its length is wrong"};
    if (bytes.size() < length + frame_overhead) return std::nullopt;
    const ByteView payload = bytes.subspan(frame_head_bytes, length);
    if (!std::ranges::equal(checksum_of(payload), bytes.subspan(frame_head_bytes + length, sizeof(Checksum)))) {
        throw Malformed{"its checksum is wrong"};
    }
    bytes = bytes.subspan(length + frame_overhead);
    return payload;
}

std::uint8_t format_of(ByteView file) {
    if (file.size() < signature_bytes || !std::ranges::equal(file.first(replay_magic.size()), replay_magic) ||
        file[replay_magic.size()] == 0) {
        throw ReplayError{"is not a replay", N_("That file is not a replay.")};
    }
    if (const std::uint8_t format = file[replay_magic.size()]; format > replay_format) {
        throw ReplayError{
            fmt::format("is from a newer version: it has replay format {}, and this version reads up to {}", format,
                        replay_format),
            N_("That replay is from a newer version of the game.")};
    }
    return file[replay_magic.size()];
}

}  // namespace

void append_signature(Bytes& file) {
    for (const std::uint8_t byte : replay_magic) file.push_back(byte);
    file.push_back(replay_format);
}

void append_frame(ByteView payload, Bytes& file) {
    const auto length = static_cast<std::uint32_t>(payload.size());
    append_length(length, file);
    append_length(~length, file);
    file.insert(file.end(), payload.begin(), payload.end());
    for (const std::uint8_t byte : checksum_of(payload)) file.push_back(byte);
}

void append_commands(std::span<const Command> commands, Bytes& out) { Writer{out}(capped<max_commands>(commands)); }

void read_commands(ByteView& bytes, std::vector<Command>& commands) { Reader{bytes}(capped<max_commands>(commands)); }

RecordReader::RecordReader(ByteView file) : size_{file.size()}, format_{format_of(file)} {
    rest_ = file.subspan(signature_bytes);
    std::optional<Record> first = read_record();
    if (!first)
        throw ReplayError{"was cut short before its round began",
                          N_("That replay was cut short before its round began.")};
    if (!std::holds_alternative<record::Header>(*first)) throw ReplayError{"is damaged: it has no opening"};
    header_ = std::get<record::Header>(std::move(*first));
    if (format_ < std::min<std::uint32_t>(header_.rules, replay_format))  // no checksum covers it
        throw ReplayError{"is damaged: its format is older than its rules"};
}

std::optional<Record> RecordReader::read_record() {
    const std::size_t offset = size_ - rest_.size();
    try {
        const std::optional<ByteView> payload = take_frame(rest_);
        if (!payload) return std::nullopt;
        return format_ <= last_old_format ? decode_old_record(*payload) : decode<Record>(*payload);
    } catch (const Malformed& error) {
        throw ReplayError{fmt::format("is damaged in the record at byte {}: {}", offset, error.what())};
    }
}

std::optional<Record> RecordReader::next() {
    if (closed_ && !rest_.empty()) throw ReplayError{"is damaged: it goes on after its closing"};
    std::optional<Record> found = read_record();
    if (!found) return std::nullopt;
    if (std::holds_alternative<record::Header>(*found)) throw ReplayError{"is damaged: it has two openings"};
    if (const auto* block = std::get_if<record::TickBlock>(&*found)) ticks_ += Ticks{block->ticks};
    if (ticks_ > longest_replay) throw ReplayError{"is damaged: it is longer than any replay"};
    closed_ = std::holds_alternative<record::Footer>(*found);
    return found;
}

std::uint64_t RecordReader::hash_of(const World& world) const {
    return format_ <= last_old_format ? old_hash_of(world) : snake::hash_of(world);
}

// Every format has the same fields before the room's name, and the bytes after it are copied as they are.
Bytes without_room_name(ByteView file) {
    ByteView rest = file.subspan(signature_bytes);
    const ByteView payload = take_frame(rest).value();
    ByteView after = payload.subspan(1);
    record::Header header;
    Reader{after}(header.rules, header.day, header.unix_time, header.seed);
    Bytes blanked{payload.begin(), payload.end() - std::ssize(after)};
    Reader{after}(capped<max_room_bytes>(header.room));
    blanked.push_back(0);
    blanked.insert(blanked.end(), after.begin(), after.end());

    Bytes copy{file.begin(), file.begin() + signature_bytes};
    append_frame(blanked, copy);
    copy.insert(copy.end(), rest.begin(), rest.end());
    return copy;
}

std::optional<record::Footer> find_footer(ByteView tail) {
    for (; tail.size() > frame_overhead; tail = tail.subspan(1)) {
        if (read_length(tail) != tail.size() - frame_overhead) continue;
        try {
            ByteView frame = tail;
            const auto last = decode<Record>(take_frame(frame).value_or(ByteView{}));
            if (const auto* footer = std::get_if<record::Footer>(&last)) return *footer;
        } catch (const Malformed&) {
            continue;  // other bytes that happened to look like the length
        }
    }
    return std::nullopt;
}

}  // namespace snake
