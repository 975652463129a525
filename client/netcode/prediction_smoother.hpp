// Draws the player's snake from the prediction. The prediction may move in jumps, as after a wait or a speed-up;
// the drawn head follows it without leaping, and stops at any obstacle in the picture.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/netcode/prediction.hpp"

namespace snake {

// Why the drawn head has just gone back.
enum class Correction : std::uint8_t { none, suspension, rival };

class PredictionSmoother {
public:
    // `world` is the confirmed one, in which the seat's snake is in play. `shown` is the one in the picture.
    Correction follow(const World& world, const World& shown, SeatId seat, const Prediction& prediction,
                      FineTicks own_time, FineTicks elapsed);

    [[nodiscard]] const DrawnSnake& drawn() const { return drawn_; }
    [[nodiscard]] bool has_drawn(std::uint32_t life) const { return epoch_.life == life && !drawn_.path.empty(); }

    // For a keyframe, which may be of another world.
    void forget_drawing() { drawn_.path.clear(); }

private:
    void lay_path(const Board& board, const Snake& confirmed, const Prediction& prediction);

    InputEpoch epoch_;
    double head_ = 0;          // in steps: 2.5 is halfway from the cell of step 2 into that of step 3
    std::vector<Cell> cells_;  // from the tail to the predicted head
    DrawnSnake drawn_;
};

}  // namespace snake
