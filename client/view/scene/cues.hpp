// Decides which sounds a frame calls for, as heard by one snake.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/sound/synth.hpp"

namespace snake::view {

class Cues {
public:
    std::vector<Sound> hear(const Frame& frame, std::optional<SeatId> listener);

    // For a big screen: the round's countdown, every death and pickup, and what people eat.
    std::vector<Sound> hear_all(const Frame& frame);

private:
    // A sound marks a change in one of these.
    struct Heard {
        std::optional<SeatId> listener;
        bool tron = false;
        bool in_portal = false;
        Direction eyes = Direction::right;
        int countdown = 0;
        std::optional<int> starving_in;
        std::uint32_t hill_score = 0;
    };

    Heard last_;
};

}  // namespace snake::view
