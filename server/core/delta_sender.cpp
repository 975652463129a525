#include "server/core/delta_sender.hpp"

#include <bit>

namespace snake {
namespace {

constexpr std::size_t update_header_bytes = 48;  // at most, sealing included

constexpr std::uint64_t bit(Ticks place) { return std::uint64_t{1} << static_cast<unsigned>(place.count()); }

}  // namespace

void gather(const History& history, std::uint64_t included, Bytes& out) {
    out.clear();
    for (Ticks age{static_cast<int>(std::bit_width(included)) - 1}; age >= Ticks{0}; --age) {
        const Bytes& delta = history.deltas[history.newest - age];
        if ((included & bit(age)) != 0) out.insert(out.end(), delta.begin(), delta.end());
    }
}

void Stream::acknowledge(const Input& input, Tick newest) {
    if (!keyframe_at_ || input.confirmed < *keyframe_at_ || input.confirmed > newest) return;
    keyframe_arrived_ = true;
    confirmed_ = input.confirmed;
    held_ = input.held;
}

// A keyframe on its way is never followed by another, or a slow link would drown in them.
bool Stream::needs_keyframe(Tick newest) const {
    return !keyframe_at_ || (keyframe_arrived_ && newest - confirmed_ > history_length);
}

void Stream::sent_keyframe(Tick tick) {
    keyframe_at_ = confirmed_ = sent_up_to_ = tick;
    keyframe_arrived_ = false;
    held_ = 0;
}

bool Stream::holds(Tick tick) const {
    const Ticks place = tick - next(confirmed_);
    return place < history_length && (held_ & bit(place)) != 0;
}

Selection Stream::select(const History& history) {
    const Tick newest = history.newest;
    const Tick oldest = newest - std::min(newest - next(confirmed_), history_length - Ticks{1});
    Selection selection;
    std::size_t room = max_stream_bytes - update_header_bytes;
    const auto stream = [&](Tick tick) {
        if (history.deltas[tick].size() > room) return false;
        room -= history.deltas[tick].size();
        selection.streamed |= bit(newest - tick);
        last_sent_[tick] = newest;
        return true;
    };

    for (Tick tick = std::max(oldest, next(sent_up_to_)); tick <= newest; tick = next(tick)) {
        if (stream(tick)) continue;
        selection.reliable |= bit(newest - tick);
        last_sent_[tick].reset();
    }

    std::size_t unacknowledged = 0;
    for (Tick tick = oldest; tick <= sent_up_to_; tick = next(tick)) {
        if (last_sent_[tick] && !holds(tick)) unacknowledged += history.deltas[tick].size();
    }

    // A delta is known to be lost once the client holds one that first went out in the same datagram or a later one.
    const Tick newest_held = confirmed_ + Ticks{std::bit_width(held_)};
    for (Tick tick = oldest; tick <= sent_up_to_; tick = next(tick)) {
        const std::optional<Tick> sent = last_sent_[tick];
        if (sent && !holds(tick) && (unacknowledged <= repeat_budget || *sent <= newest_held)) stream(tick);
    }
    sent_up_to_ = newest;
    return selection;
}

}  // namespace snake
