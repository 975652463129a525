// Watches the heads in the frames handed to the view, for any that goes backwards or jumps.
#pragma once

#include <map>

#include "client/netcode/frame.hpp"

namespace snake {

class MotionWatch {
public:
    void watch(const Frame& frame);

    std::uint64_t moves = 0;  // one for each head in each frame
    std::uint64_t backwards = 0;
    float longest_move = 0;  // in cells

private:
    struct Head {
        std::uint32_t life;
        Cell from;
        float fill;
    };

    std::map<SeatId, Head> last_;
};

}  // namespace snake
