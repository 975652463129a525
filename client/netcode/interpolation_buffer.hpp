// The picture of a live game: rivals interpolated as their ticks arrive, and the snakes of this screen's players as
// predicted.
#pragma once

#include <deque>

#include "client/netcode/client.hpp"
#include "client/netcode/interpolation_clock.hpp"
#include "client/netcode/interpolator.hpp"
#include "client/netcode/prediction_smoother.hpp"

namespace snake {

class InterpolationBuffer {
public:
    // Pass on the ClientListener calls of the same names.
    void on_keyframe(const World& world);
    void on_tick(const Delta& delta);

    // Call it after each Client::advance, with the same `now`. The frame is valid until the next call.
    const Frame& frame(const Client& client, Time now);

private:
    void draw_own(const Client& client, Slot slot, FineTicks elapsed, Frame& frame);

    std::optional<Interpolator> interpolator_;
    std::deque<Delta> queue_;
    InterpolationClock clock_;
    std::array<PredictionSmoother, max_screen_players> own_;
    std::optional<Time> drawn_at_;
    Frame empty_;
};

}  // namespace snake
