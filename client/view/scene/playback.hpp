// A replay being watched: where it stands and how fast it runs.
#pragma once

#include "client/netcode/interpolator.hpp"
#include "shared/game/result.hpp"
#include "shared/replay/replay.hpp"

namespace snake::view {

class Playback {
public:
    explicit Playback(Replay replay) : replay_{std::move(replay)}, interpolator_{replay_.world_at(Ticks{0})} {}

    // The frame is valid until the next call, or the next seek. It pauses itself at the end.
    const Frame& advance(Duration elapsed);

    // Playing from the end begins again.
    void toggle_pause();

    // Doubles or halves it, from a quarter to eight times.
    void change_speed(int doublings);
    void seek(Ticks position);

    // Pauses, one tick later or earlier.
    void step(int ticks);

    // Known once the end has been reached, unless the file was cut short.
    [[nodiscard]] const std::optional<RoundResult>& result() const { return result_; }
    [[nodiscard]] const Replay& replay() const { return replay_; }
    [[nodiscard]] Ticks position() const { return position_; }
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] bool paused() const { return paused_; }

private:
    void play_tick() { interpolator_.play(replay_.delta_after(position_++)); }

    Replay replay_;
    Interpolator interpolator_;
    std::optional<RoundResult> result_;
    Ticks position_{};
    FineTicks past_position_{};
    double speed_ = 1;
    bool paused_ = false;
};

}  // namespace snake::view
