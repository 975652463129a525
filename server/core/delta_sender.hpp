// The delta stream. A room encodes each delta once into its DeltaHistory; each client has a DeltaSender that picks from
// it.
#pragma once

#include "shared/protocol/messages.hpp"

namespace snake {

// One value for each tick of the history.
template <class T>
class PerTick {
public:
    T& operator[](Tick tick) { return values_[tick.value % values_.size()]; }
    const T& operator[](Tick tick) const { return values_[tick.value % values_.size()]; }

private:
    std::array<T, static_cast<std::size_t>(history_length.count())> values_{};
};

struct DeltaHistory {
    Tick newest;
    PerTick<Bytes> deltas;
};

// Which deltas go out in one tick, as bits of Update::included.
struct Selection {
    std::uint64_t unreliable = 0;
    std::uint64_t reliable = 0;  // too large for the datagram
};

// Replaces `out` with the chosen deltas, oldest first.
void gather(const DeltaHistory& history, std::uint64_t included, Bytes& out);

class DeltaSender {
public:
    // While the unacknowledged deltas fit in this, every datagram repeats them all, and a loss heals with the next.
    // Past it, as in a large room, only those that the client reports missing are sent again.
    static constexpr std::size_t repeat_budget = 400;

    void acknowledge(const Input& input, Tick newest);
    void request_keyframe() { keyframe_at_.reset(); }

    [[nodiscard]] bool needs_keyframe(Tick newest) const;
    void sent_keyframe(Tick tick);

    // Notes what it returns as sent.
    Selection select(const DeltaHistory& history);

private:
    [[nodiscard]] bool is_acked(Tick tick) const;

    std::optional<Tick> keyframe_at_;
    bool keyframe_arrived_ = false;
    Tick ack_tick_;
    std::uint64_t ack_bits_ = 0;
    Tick sent_up_to_;
    PerTick<std::optional<Tick>> last_sent_;  // none for a delta that went reliably
};

}  // namespace snake
