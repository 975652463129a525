// Turns a round into the bytes of a replay, tick by tick. It does no I/O, and a steady tick allocates nothing.
#pragma once

#include "shared/replay/format.hpp"

namespace snake {

class ReplayWriter {
public:
    explicit ReplayWriter(record::Header header);

    // `world` is the result of the encoded `delta`.
    void add_tick(std::span<const Command> commands, ByteView delta, const World& world);

    // Completes the record of the ticks so far, without waiting for their second to end.
    void end_block(std::optional<std::uint64_t> hash = std::nullopt);

    // Any record but the header and the ticks.
    void add(const Record& record);

    // The whole records made since it was last cleared.
    [[nodiscard]] ByteView output() const { return output_; }
    void clear_output() { output_.clear(); }

    // True once the round has outgrown a replay. Nothing more is added, so the file reads as cut short.
    [[nodiscard]] bool overflowed() const { return overflowed_; }

private:
    void write(const Record& record);

    std::uint8_t block_ticks_ = 0;
    Bytes deltas_;
    Bytes commands_;
    Bytes payload_;
    Bytes output_;
    Ticks ticks_{};
    std::size_t size_ = signature_bytes;
    bool overflowed_ = false;
};

}  // namespace snake
