#include "tests/sim/motion.hpp"

namespace snake {

// A head's progress is measured along the new path, from the cell that it was leaving in the frame before.
void MotionWatch::watch(const Frame& frame) {
    std::map<SeatId, Head> heads;
    for (const DrawnSnake& snake : frame.snakes) {
        if (snake.state != SnakeState::moving) continue;
        const Head head{frame.world->seats[snake.seat.value].life, snake.path.at(1), snake.head_fill};
        heads.emplace(snake.seat, head);
        const auto before = last_.find(snake.seat);
        if (before == last_.end() || before->second.life != head.life) continue;

        const auto left = std::find(snake.path.begin() + 1, snake.path.end(), before->second.from);
        const float move = static_cast<float>(left - snake.path.begin() - 1) + head.fill - before->second.fill;
        ++moves;
        if (left == snake.path.end() || move < -1e-4F) ++backwards;
        longest_move = std::max(longest_move, move);
    }
    last_ = std::move(heads);
}

}  // namespace snake
