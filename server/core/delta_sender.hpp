// Delta delivery without a reliable channel. A room encodes each delta once into its DeltaHistory. Each client has a
// DeltaSender, a sliding window over that history, which sends again whatever the client has not acked.
#pragma once

#include "shared/protocol/messages.hpp"

namespace snake {

class DeltaHistory {
public:
    // It must outlast the delivery of a keyframe, or the client would need another at once. So it grows with the room.
    explicit DeltaHistory(std::size_t seats);

    // Returns the empty buffer for the delta of a new tick.
    Bytes& add(Tick tick);

    [[nodiscard]] const Bytes& at(Tick tick) const { return deltas_[tick.value % deltas_.size()]; }
    [[nodiscard]] Tick newest() const { return newest_; }
    [[nodiscard]] Ticks length() const { return Ticks{deltas_.size()}; }

private:
    std::vector<Bytes> deltas_;
    Tick newest_;
};

// Some deltas of the history, as one Update names them.
struct DeltaSet {
    Tick tick;
    std::uint64_t included = 0;  // bit n: the delta of `tick - n`

    bool operator==(const DeltaSet&) const = default;
};

// Replaces `out` with the set's deltas, oldest first.
void gather(const DeltaHistory& history, DeltaSet set, Bytes& out);

// What goes to one client in one tick.
struct Selection {
    DeltaSet unreliable;                // always at the newest tick, which the client's clock follows
    DeltaSet reliable;                  // too large for a datagram
    std::array<DeltaSet, 2> backlog{};  // more datagrams, for a client that is a whole window behind
};

class DeltaSender {
public:
    // While the unacked deltas fit in this, every datagram repeats them all, and a loss heals with the next.
    // Past it, as in a large room, only those that the client reports missing are sent again.
    static constexpr std::size_t repeat_budget = 400;

    void acknowledge(const Input& input, Tick newest);
    void request_keyframe() { keyframe_at_.reset(); }

    [[nodiscard]] bool needs_keyframe(const DeltaHistory& history) const;
    void sent_keyframe(Tick tick);

    // Notes what it returns as sent.
    Selection select(const DeltaHistory& history);

    // True if the last selection had no space for all that was new.
    [[nodiscard]] bool has_leftovers() const { return leftovers_; }

private:
    struct Datagram;

    [[nodiscard]] bool is_acked(Tick tick) const;
    std::optional<Tick>& last_sent(Tick tick) { return last_sent_[tick.value % last_sent_.size()]; }
    bool pack(const DeltaHistory& history, Tick tick, Datagram& datagram);
    void send_new(const DeltaHistory& history, Datagram& datagram, DeltaSet& reliable);
    void repeat_lost(const DeltaHistory& history, Tick sent_before, Datagram& datagram);
    void repeat_in_turn(const DeltaHistory& history, Datagram& datagram);

    std::optional<Tick> keyframe_at_;
    bool keyframe_arrived_ = false;
    bool leftovers_ = false;
    Tick ack_tick_;
    std::uint64_t ack_bits_ = 0;
    Tick sent_up_to_;
    Tick next_in_turn_;
    std::array<std::optional<Tick>, delta_window.count()> last_sent_{};  // none for a delta that went reliably
};

}  // namespace snake
