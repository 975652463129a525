// Plays deltas on a world of its own and draws the snakes between two ticks.
#pragma once

#include "client/netcode/frame.hpp"

namespace snake {

class Interpolator {
public:
    explicit Interpolator(World world) : world_{std::move(world)} {}

    // Throws InvalidState, after which the stage is of no more use.
    void play(const Delta& delta);

    // The picture `fraction` of a tick after the last delta, with all that was played since the last call.
    // It is valid until the next call or move.
    Frame& frame(float fraction);

    [[nodiscard]] const World& world() const { return world_; }

private:
    World world_;
    Frame frame_;
    int ticks_ = 0;
    std::vector<Event> events_;
    std::vector<Remains> remains_;
};

}  // namespace snake
