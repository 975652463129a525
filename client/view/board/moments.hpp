// Kills, near misses, saves and fills: finds them in the frames, and marks each on the board for a moment.
#pragma once

#include <map>

#include "client/view/board/board_view.hpp"
#include "client/view/sound/synth.hpp"

namespace snake::view {

class Moments {
public:
    // Returns the sounds of those that are new. It finds those of `heroes`, or if there are none everybody's kills and
    // people's other moments.
    std::vector<Sound> advance(const Frame& frame, const std::vector<SeatId>& heroes, Duration elapsed);

    // After the board.
    void draw(Canvas& canvas, const BoardView& board, const Frame& frame) const;

private:
    struct Moment {
        Sound sound;
        SeatId hero;
        Cell cell;
        Duration age{};
    };

    std::vector<Moment> moments_;
    std::map<SeatId, Duration> calm_;  // until the seat's next near miss counts
    std::map<SeatId, int> saves_used_;
};

}  // namespace snake::view
