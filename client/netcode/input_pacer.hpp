// Decides when an Input is worth sending. A snake steps only 4 to 10 times a second, so most ticks bring no news, and
// each datagram saved spares the server's CPU and a phone's radio.
#pragma once

#include <utility>

#include "shared/protocol/messages.hpp"

namespace snake {

class InputPacer {
public:
    // With no news, an input still acks deltas. The server repeats them until then, so a longer gap would cost bytes.
    static constexpr Ticks idle_spacing{3};

    // What the server needs in order to move the snake.
    struct News {
        InputEpoch epoch;
        Step settled;
        std::optional<Tick> look;

        bool operator==(const News&) const = default;
    };

    // Once a frame, with the ticks that have passed. True if the input numbered `sequence` must go now: news goes at
    // once, and again on every tick until it is acked. So does any input while the link is `troubled` or acks stop.
    bool should_send(std::uint32_t sequence, const News& news, Ticks passed, bool troubled) {
        since_sent_ += passed;
        since_acked_ += passed;
        const bool fresh = std::exchange(news_, news) != news;
        if (fresh) first_with_news_ = sequence;
        const bool urgent = troubled || acked_ < first_with_news_ || since_acked_ > ack_overdue;
        if (!fresh && since_sent_ < (urgent ? Ticks{1} : idle_spacing)) return false;
        since_sent_ = {};
        return true;
    }

    void acknowledge(std::uint32_t sequence) {
        acked_ = sequence;
        since_acked_ = {};
    }
    [[nodiscard]] std::uint32_t acked() const { return acked_; }

private:
    static constexpr Ticks ack_overdue = idle_spacing + Ticks{2};

    std::optional<News> news_;
    std::uint32_t first_with_news_ = 0;
    std::uint32_t acked_ = 0;
    Ticks since_sent_{};
    Ticks since_acked_{};
};

}  // namespace snake
