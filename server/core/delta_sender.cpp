#include "server/core/delta_sender.hpp"

#include <bit>

namespace snake {
namespace {

constexpr std::size_t update_header_bytes = 48;  // at most, sealing included
constexpr std::size_t delta_bytes_per_datagram = max_unreliable_bytes - update_header_bytes;

constexpr std::uint64_t bit(Ticks place) { return std::uint64_t{1} << static_cast<unsigned>(place.count()); }

}  // namespace

DeltaHistory::DeltaHistory(std::size_t seats) : deltas_(delta_window.count() + (seats / 2)) {
    constexpr std::size_t bytes_per_seat = 8;  // ample for a steady tick, so that it does not allocate
    for (Bytes& delta : deltas_) delta.reserve(std::min(bytes_per_seat * seats, max_unreliable_bytes));
}

Bytes& DeltaHistory::add(Tick tick) {
    newest_ = tick;
    Bytes& delta = deltas_[tick.value % deltas_.size()];
    delta.clear();
    return delta;
}

void gather(const DeltaHistory& history, DeltaSet set, Bytes& out) {
    out.clear();
    for (std::uint64_t left = set.included; left != 0; left -= std::bit_floor(left)) {
        const Bytes& delta = history.at(set.tick - Ticks{std::bit_width(left) - 1});
        out.insert(out.end(), delta.begin(), delta.end());
    }
}

struct DeltaSender::Datagram {
    DeltaSet set;
    std::size_t space = delta_bytes_per_datagram;
};

void DeltaSender::acknowledge(const Input& input, Tick newest) {
    if (!keyframe_at_ || input.ack_tick < *keyframe_at_ || input.ack_tick > newest) return;
    keyframe_arrived_ = true;
    if (input.ack_tick < ack_tick_) return;
    ack_tick_ = input.ack_tick;
    ack_bits_ = input.ack_bits;
    sent_up_to_ = std::max(sent_up_to_, ack_tick_);  // a resumed client may be ahead of this connection
}

// A keyframe on its way is never followed by another, which would only slow a slow link further.
bool DeltaSender::needs_keyframe(const DeltaHistory& history) const {
    return !keyframe_at_ || (keyframe_arrived_ && history.newest() - ack_tick_ > history.length());
}

void DeltaSender::sent_keyframe(Tick tick) {
    keyframe_at_ = ack_tick_ = sent_up_to_ = tick;
    keyframe_arrived_ = false;
    ack_bits_ = 0;
}

bool DeltaSender::is_acked(Tick tick) const { return (ack_bits_ & bit(tick - next(ack_tick_))) != 0; }

Selection DeltaSender::select(const DeltaHistory& history) {
    const Tick window_end = std::min(history.newest(), ack_tick_ + delta_window);
    Selection selection{.unreliable = {history.newest()}, .reliable = {window_end}};
    if (window_end == history.newest()) {
        const Tick sent_before = sent_up_to_;
        Datagram datagram{{window_end}};
        send_new(history, datagram, selection.reliable);
        repeat_lost(history, sent_before, datagram);
        selection.unreliable = datagram.set;
    } else if (keyframe_arrived_) {
        for (DeltaSet& set : selection.backlog) {
            Datagram datagram{{window_end}};
            send_new(history, datagram, selection.reliable);
            repeat_in_turn(history, datagram);
            set = datagram.set;
        }
    }
    leftovers_ = sent_up_to_ < history.newest();
    return selection;
}

// False if there is no space for it.
bool DeltaSender::pack(const DeltaHistory& history, Tick tick, Datagram& datagram) {
    const std::uint64_t place = bit(datagram.set.tick - tick);
    if ((datagram.set.included & place) != 0) return true;
    if (history.at(tick).size() > datagram.space) return false;
    datagram.space -= history.at(tick).size();
    datagram.set.included |= place;
    last_sent(tick) = history.newest();
    return true;
}

// What does not fit waits for the next datagram.
void DeltaSender::send_new(const DeltaHistory& history, Datagram& datagram, DeltaSet& reliable) {
    for (Tick tick = next(sent_up_to_); tick <= datagram.set.tick; tick = next(tick)) {
        if (history.at(tick).size() > delta_bytes_per_datagram) {
            reliable.included |= bit(reliable.tick - tick);
            last_sent(tick).reset();
        } else if (!pack(history, tick, datagram)) {
            return;
        }
        sent_up_to_ = tick;
    }
}

void DeltaSender::repeat_lost(const DeltaHistory& history, Tick sent_before, Datagram& datagram) {
    std::size_t unacked_bytes = 0;
    for (Tick tick = next(ack_tick_); tick <= sent_before; tick = next(tick)) {
        if (last_sent(tick) && !is_acked(tick)) unacked_bytes += history.at(tick).size();
    }

    // A delta is known to be lost once the client has one that first went out in the same datagram or a later one.
    const Tick newest_acked = ack_tick_ + Ticks{std::bit_width(ack_bits_)};
    for (Tick tick = next(ack_tick_); tick <= sent_before; tick = next(tick)) {
        const std::optional<Tick> sent = last_sent(tick);
        if (sent && !is_acked(tick) && (unacked_bytes <= repeat_budget || *sent <= newest_acked))
            pack(history, tick, datagram);
    }
}

// With the window full, no later ack can show what was lost. So the unacked deltas are repeated round-robin.
void DeltaSender::repeat_in_turn(const DeltaHistory& history, Datagram& datagram) {
    for (Ticks left = sent_up_to_ - ack_tick_; left > Ticks{0}; --left, next_in_turn_ = next(next_in_turn_)) {
        if (next_in_turn_ <= ack_tick_ || next_in_turn_ > sent_up_to_) next_in_turn_ = next(ack_tick_);
        if (last_sent(next_in_turn_) && !is_acked(next_in_turn_) && !pack(history, next_in_turn_, datagram)) return;
    }
}

}  // namespace snake
