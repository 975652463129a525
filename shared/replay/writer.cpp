#include "shared/replay/writer.hpp"

#include <utility>

#include "shared/protocol/codec.hpp"

namespace snake {

ReplayWriter::ReplayWriter(record::Header header) {
    const std::size_t ample = 512 + (std::size_t{64} * header.world.setup.seats);  // for a second of either
    deltas_.reserve(ample);
    commands_.reserve(ample);
    payload_.reserve(2 * ample);
    output_.reserve(2 * ample);
    append_signature(output_);
    write(std::move(header));
}

void ReplayWriter::add_tick(std::span<const Command> commands, ByteView delta, const World& world) {
    deltas_.insert(deltas_.end(), delta.begin(), delta.end());
    append_commands(commands, commands_);
    ++block_ticks_;
    ++ticks_;
    if (ticks_.count() % ticks_per_second == 0 || world.round.phase == Phase::results) end_block(hash_of(world));
}

void ReplayWriter::end_block(std::optional<std::uint64_t> hash) {
    if (block_ticks_ == 0) return;
    write(record::TickBlock{std::exchange(block_ticks_, 0), deltas_, commands_, hash});
    deltas_.clear();
    commands_.clear();
}

void ReplayWriter::add(const Record& record) {
    end_block();
    write(record);
}

void ReplayWriter::write(const Record& record) {
    if (overflowed_) return;
    payload_.clear();
    encode(record, payload_);
    const std::size_t before = output_.size();
    append_frame(payload_, output_);
    size_ += output_.size() - before;
    overflowed_ = size_ > max_replay_bytes || ticks_ > longest_replay;
    if (overflowed_) output_.resize(before);
}

}  // namespace snake
