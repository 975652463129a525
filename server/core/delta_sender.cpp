#include "server/core/delta_sender.hpp"

#include <bit>

namespace snake {
namespace {

constexpr std::size_t update_header_bytes = 48;  // at most, sealing included

constexpr std::uint64_t bit(Ticks place) { return std::uint64_t{1} << static_cast<unsigned>(place.count()); }

}  // namespace

void gather(const DeltaHistory& history, std::uint64_t included, Bytes& out) {
    out.clear();
    for (Ticks age{static_cast<int>(std::bit_width(included)) - 1}; age >= Ticks{0}; --age) {
        const Bytes& delta = history.deltas[history.newest - age];
        if ((included & bit(age)) != 0) out.insert(out.end(), delta.begin(), delta.end());
    }
}

void DeltaSender::acknowledge(const Input& input, Tick newest) {
    if (!keyframe_at_ || input.ack_tick < *keyframe_at_ || input.ack_tick > newest) return;
    keyframe_arrived_ = true;
    ack_tick_ = input.ack_tick;
    ack_bits_ = input.ack_bits;
}

// A keyframe on its way is never followed by another, or a slow link would drown in them.
bool DeltaSender::needs_keyframe(Tick newest) const {
    return !keyframe_at_ || (keyframe_arrived_ && newest - ack_tick_ > history_length);
}

void DeltaSender::sent_keyframe(Tick tick) {
    keyframe_at_ = ack_tick_ = sent_up_to_ = tick;
    keyframe_arrived_ = false;
    ack_bits_ = 0;
}

bool DeltaSender::is_acked(Tick tick) const {
    const Ticks place = tick - next(ack_tick_);
    return place < history_length && (ack_bits_ & bit(place)) != 0;
}

Selection DeltaSender::select(const DeltaHistory& history) {
    const Tick newest = history.newest;
    const Tick oldest = newest - std::min(newest - next(ack_tick_), history_length - Ticks{1});
    Selection selection;
    std::size_t room = max_unreliable_bytes - update_header_bytes;
    const auto add_to_datagram = [&](Tick tick) {
        if (history.deltas[tick].size() > room) return false;
        room -= history.deltas[tick].size();
        selection.unreliable |= bit(newest - tick);
        last_sent_[tick] = newest;
        return true;
    };

    for (Tick tick = std::max(oldest, next(sent_up_to_)); tick <= newest; tick = next(tick)) {
        if (add_to_datagram(tick)) continue;
        selection.reliable |= bit(newest - tick);
        last_sent_[tick].reset();
    }

    std::size_t unacknowledged = 0;
    for (Tick tick = oldest; tick <= sent_up_to_; tick = next(tick)) {
        if (last_sent_[tick] && !is_acked(tick)) unacknowledged += history.deltas[tick].size();
    }

    // A delta is known to be lost once the client holds one that first went out in the same datagram or a later one.
    const Tick newest_acked = ack_tick_ + Ticks{std::bit_width(ack_bits_)};
    for (Tick tick = oldest; tick <= sent_up_to_; tick = next(tick)) {
        const std::optional<Tick> sent = last_sent_[tick];
        if (sent && !is_acked(tick) && (unacknowledged <= repeat_budget || *sent <= newest_acked))
            add_to_datagram(tick);
    }
    sent_up_to_ = newest;
    return selection;
}

}  // namespace snake
