#include "client/netcode/replica.hpp"

#include <bit>

#include "shared/game/apply.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {

bool Replica::restore_from(const Keyframe& keyframe) {
    if (world_ && keyframe.tick <= world_->tick) return false;
    world_ = restore(keyframe);
    check_hash();
    return true;
}

void Replica::store(const Update& update) {
    if (update.hash) hash_ = {update.tick, *update.hash};
    newest_ = std::max(newest_, update.tick);
    ByteView bytes = update.deltas;
    for (std::uint64_t left = update.included; left != 0; left -= std::bit_floor(left)) {
        const Tick tick = update.tick - Ticks{std::bit_width(left) - 1};
        decode_front(bytes, incoming_);
        Stored& slot = slots_[tick.value % slot_count];
        if (tick <= slot.tick) continue;
        slot.tick = tick;
        std::swap(slot.delta, incoming_);
    }
    if (!bytes.empty()) throw Malformed{"bytes are left over after the deltas"};
}

const Delta* Replica::step() {
    check_hash();
    if (!world_ || !has(next(world_->tick))) return nullptr;
    const Delta& delta = slots_[next(world_->tick).value % slot_count].delta;
    apply(*world_, delta);
    check_hash();
    return &delta;
}

void Replica::check_hash() {
    if (!world_ || !hash_ || hash_->first != world_->tick) return;
    const std::uint64_t expected = hash_->second;
    hash_.reset();
    if (hash_of(*world_) != expected) throw InvalidState{"the world's hash is not the server's"};
}

std::uint64_t Replica::ack_bits() const {
    std::uint64_t ack_bits = 0;
    for (Ticks place{0}; world_ && place < std::min(delta_window, newest_ - world_->tick); ++place) {
        if (has(next(world_->tick) + place)) ack_bits |= std::uint64_t{1} << static_cast<unsigned>(place.count());
    }
    return ack_bits;
}

}  // namespace snake
