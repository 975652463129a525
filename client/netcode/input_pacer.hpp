// Decides when an Input is worth sending. A snake steps only 4 to 10 times a second, so most ticks bring no news, and
// each datagram saved spares the server's CPU and a phone's radio.
#pragma once

#include <utility>

#include "shared/protocol/messages.hpp"

namespace snake {

class InputPacer {
public:
    // The ticks between inputs that bring no news.
    static constexpr Ticks troubled_spacing{1};  // where a few spaced inputs could all be lost
    static constexpr Ticks usual_spacing{4};     // two can be lost without passing for an outage

    // What the server needs in order to move a snake.
    struct SnakeNews {
        InputEpoch epoch;
        Step settled;
        std::optional<Tick> look;

        bool operator==(const SnakeNews&) const = default;
    };
    using News = std::array<SnakeNews, max_screen_players>;

    // Once a frame, with the ticks that have passed. True if the input numbered `sequence` must go now. News goes at
    // once, and again on every tick until it is acked. While acks are overdue, an input goes on every tick too.
    bool should_send(std::uint32_t sequence, const News& news, Ticks passed, Ticks spacing) {
        since_sent_ += passed;
        since_acked_ += passed;
        const bool fresh = std::exchange(news_, news) != news;
        if (fresh) first_with_news_ = sequence;
        const bool urgent = acked_ < first_with_news_ || since_acked_ > spacing + ack_slack;
        if (!fresh && since_sent_ < (urgent ? Ticks{1} : spacing)) return false;
        since_sent_ = {};
        return true;
    }

    void acknowledge(std::uint32_t sequence) {
        acked_ = sequence;
        since_acked_ = {};
    }
    [[nodiscard]] std::uint32_t acked() const { return acked_; }

private:
    static constexpr Ticks ack_slack = Ticks{2} + longest_silence;

    std::optional<News> news_;
    std::uint32_t first_with_news_ = 0;
    std::uint32_t acked_ = 0;
    Ticks since_sent_{};
    Ticks since_acked_{};
};

}  // namespace snake
