#include "shared/replay/format.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include "shared/protocol/archive.hpp"

namespace snake {

template void encode(const Record&, Bytes&, std::uint16_t);
template void decode_front(ByteView&, Record&, std::uint16_t);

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

// Takes a frame off the front of `bytes`. None if they end first. Throws Malformed.
std::optional<Record> take_frame(ByteView& bytes) {
    if (bytes.size() < frame_head_bytes) return std::nullopt;
    const std::size_t length = read_length(bytes);
    if (length != ~read_length(bytes.subspan(length_bytes))) throw Malformed{"its length is wrong"};
    if (bytes.size() < length + frame_overhead) return std::nullopt;
    const ByteView payload = bytes.subspan(frame_head_bytes, length);
    if (!std::ranges::equal(checksum_of(payload), bytes.subspan(frame_head_bytes + length, sizeof(Checksum)))) {
        throw Malformed{"its checksum is wrong"};
    }
    bytes = bytes.subspan(length + frame_overhead);
    return decode<Record>(payload);
}

void check_signature(ByteView file) {
    if (file.size() < signature_bytes || !std::ranges::equal(file.first(replay_magic.size()), replay_magic) ||
        file[replay_magic.size()] == 0) {
        throw ReplayError{"is not a replay"};
    }
    if (const std::uint8_t format = file[replay_magic.size()]; format > replay_format) {
        throw ReplayError{
            fmt::format("is from a newer version: it has replay format {}, and this version reads up to {}", format,
                        replay_format)};
    }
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

RecordReader::RecordReader(ByteView file) : size_{file.size()} {
    check_signature(file);
    rest_ = file.subspan(signature_bytes);
    std::optional<Record> first = read_record();
    if (!first) throw ReplayError{"was cut short before its round began"};
    if (!std::holds_alternative<record::Header>(*first)) throw ReplayError{"is damaged: it has no opening"};
    header_ = std::get<record::Header>(std::move(*first));
    if (file[replay_magic.size()] < std::min<std::uint32_t>(header_.rules, replay_format))  // no checksum covers it
        throw ReplayError{"is damaged: its format is older than its rules"};
}

std::optional<Record> RecordReader::read_record() {
    const std::size_t offset = size_ - rest_.size();
    try {
        return take_frame(rest_);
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

std::optional<record::Footer> find_footer(ByteView tail) {
    for (; tail.size() > frame_overhead; tail = tail.subspan(1)) {
        if (read_length(tail) != tail.size() - frame_overhead) continue;
        try {
            ByteView frame = tail;
            const std::optional<Record> last = take_frame(frame);
            if (last && std::holds_alternative<record::Footer>(*last)) return std::get<record::Footer>(*last);
        } catch (const Malformed&) {
            continue;  // other bytes that happened to look like the length
        }
    }
    return std::nullopt;
}

}  // namespace snake
