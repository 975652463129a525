// The client's copy of the world, and the deltas that have come but cannot be applied yet.
#pragma once

#include "shared/protocol/messages.hpp"

namespace snake {

class Replica {
public:
    // False for a keyframe that the deltas have already overtaken. Throws InvalidState.
    bool restore_from(const Keyframe& keyframe);

    // Keeps the deltas that are new. Throws Malformed.
    void store(const Update& update);

    // Applies the next delta, if it is here. Throws InvalidState, also when the server's hash disagrees.
    const Delta* step();

    // For after InvalidState: there is no world until the next keyframe.
    void discard_world() { world_.reset(); }

    [[nodiscard]] const World* world() const { return world_ ? &*world_ : nullptr; }
    [[nodiscard]] Tick ack_tick() const { return world_ ? world_->tick : Tick{}; }

    // As Input::ack_bits.
    [[nodiscard]] std::uint64_t ack_bits() const;

private:
    struct Stored {
        Tick tick;
        Delta delta;
    };

    static constexpr std::size_t slot_count = 2 * delta_window.count();  // a large keyframe takes a while to come

    [[nodiscard]] bool has(Tick tick) const { return slots_[tick.value % slot_count].tick == tick; }
    void check_hash();

    std::optional<World> world_;
    std::array<Stored, slot_count> slots_{};  // a ring buffer, by tick
    Delta incoming_;
    Tick newest_;
    std::optional<std::pair<Tick, std::uint64_t>> hash_;  // the server's, until the world reaches that tick
};

}  // namespace snake
