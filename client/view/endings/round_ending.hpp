// The order of things once a round is over: its last crash again, then the results with their tune.
#pragma once

#include "client/view/endings/crash_replay.hpp"
#include "client/view/sound/synth.hpp"
#include "shared/protocol/room_state.hpp"

namespace snake::view {

class RoundEnding {
public:
    // Once for each frame. `cheers` is true if the winner, should there be one, is this screen's to celebrate.
    // `room` may be null.
    std::vector<Sound> advance(const Frame& frame, const RoomState* room, bool cheers, Duration elapsed);

    // False, and nothing is drawn, unless the crash is being shown again.
    bool draw_crash(Canvas& canvas, Rect area, const Frame& frame);

    // None until the results are due. Long, if this screen came after the round had ended.
    [[nodiscard]] std::optional<Duration> results_shown_for() const;

private:
    static constexpr Duration long_ago = std::chrono::hours{1};

    CrashReplay crash_;
    Tick round_began_at_;
    Duration since_end_ = long_ago;
    Duration results_at_{};
};

}  // namespace snake::view
