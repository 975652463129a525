// Keeps overlapping sounds from clipping: one that could take their sum past full scale is left out.
#pragma once

#include "client/view/sound/synth.hpp"

namespace snake::view {

class Headroom {
public:
    // Those of `wanted` that may begin now. Tunes have room of their own, so that no effect can crowd one out.
    std::vector<Sound> admit(const std::vector<Sound>& wanted, Time now);

private:
    struct Playing {
        Sound sound;
        Time ends_at;
    };

    std::vector<Playing> playing_;
};

}  // namespace snake::view
