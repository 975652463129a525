// An earlier attempt at the daily, played back by the clock of a live one. It is only drawn.
#pragma once

#include "client/view/scene/playback.hpp"

namespace snake::view {

class Ghost {
public:
    explicit Ghost(const Replay& replay) : playback_{replay} {}

    // Its snake, at the time of the player's own. None once it has crashed.
    std::optional<DrawnSnake> keep_up_with(const Frame& live) {
        const FineTicks lead = live.snakes.empty() ? Ticks{} : live.snakes.front().lead;
        if (!played_) played_ = time_of(playback_.advance({}));  // footage may begin within a round
        const FineTicks due = std::max(*played_, time_of(live) + lead);
        const Frame& frame = playback_.advance(std::chrono::round<Duration>(due - *std::exchange(played_, due)));
        score_ = frame.world->seats.front().score;
        if (frame.snakes.empty() || frame.world->walls != live.world->walls) return std::nullopt;
        return frame.snakes.front();
    }

    [[nodiscard]] std::uint32_t score() const { return score_; }

private:
    static FineTicks time_of(const Frame& frame) {
        return (frame.world->tick - frame.world->round.began_at) + FineTicks{frame.fraction};
    }

    Playback playback_;
    std::optional<FineTicks> played_;
    std::uint32_t score_ = 0;
};

}  // namespace snake::view
