// The picture of a live game: rivals a small, adaptive delay in the past, and the player's own snake as predicted.
#pragma once

#include <memory>

#include "client/netcode/client.hpp"
#include "client/netcode/frame.hpp"

namespace snake {

class InterpolationBuffer {
public:
    InterpolationBuffer();
    ~InterpolationBuffer();

    // Pass on the ClientListener calls of the same names.
    void on_keyframe(const World& world);
    void on_tick(const Delta& delta);

    // Call it after each Client::advance, with the same `now`. The frame is valid until the next call.
    const Frame& frame(const Client& client, Time now);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace snake
