// Watches the heads in the frames handed to the view, for any that goes backwards, jumps or stalls.
#pragma once

#include <map>

#include "client/netcode/frame.hpp"

namespace snake {

class MotionWatch {
public:
    void watch(const Frame& frame, FineTicks own_time);

    std::uint64_t moves = 0;  // one for each head in each frame
    std::uint64_t backwards = 0;
    float longest_move = 0;          // in cells
    std::uint64_t rival_stalls = 0;  // moves in which a rival's head stood still for want of a packet
    std::uint64_t pull_backs = 0;    // of the player's head, which do not count as backwards
    std::uint64_t overlaps = 0;      // frames with the player's head half way into a rival's body, its tail aside
    std::uint64_t frames = 0;
    FineTicks rival_delay{};  // behind the player's own tick, summed over the frames

private:
    struct Head {
        std::uint32_t life;
        Cell from;
        float fill;
    };

    std::map<SeatId, Head> last_;
};

}  // namespace snake
