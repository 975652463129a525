// Decides on which ticks a client is sent an Update. In a small room nothing moves or happens on half of them, and most
// of what a player costs the server is the kernel's work for each datagram or segment.
#pragma once

#include <utility>

#include "shared/protocol/messages.hpp"

namespace snake {

class UpdatePacer {
public:
    void note_input(const Input& input) {
        fresh_input_ = true;
        lossy_ = input.lossy;
    }

    // Once for each broadcast. `news` is whether the client needs this tick at once. An ack waits for the next update,
    // except in a lobby or a pause, which is `still`.
    bool should_send(Tick tick, bool news, bool still) {
        const Ticks passed = tick - std::exchange(tick_, tick);
        const bool answer = std::exchange(fresh_input_, false);
        arrivals_ = static_cast<std::uint8_t>((passed < Ticks{8} ? arrivals_ << passed.count() : 0) | (answer ? 1 : 0));
        const bool urgent = passed > Ticks{news ? 0 : 1} || (still ? answer : lossy_);
        return urgent || ++silence_ > (still ? longest_still_silence : longest_silence);
    }

    // Fills in the pacer's fields of the update that is being sent.
    void stamp(Update& update) {
        update.sequence = ++sequence_;
        update.arrivals = std::exchange(arrivals_, 0);
        silence_ = {};
    }

private:
    // For a hidden tab, whose inputs are too few to keep it within the delta window.
    static constexpr Ticks longest_still_silence{9};

    Tick tick_;
    Ticks silence_{};
    std::uint8_t sequence_ = 0;
    std::uint8_t arrivals_ = 0;
    bool fresh_input_ = false;
    bool lossy_ = false;
};

}  // namespace snake
