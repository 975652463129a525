#include "tests/sim/motion.hpp"

namespace snake {

// A head's progress is measured along the new path, from the cell that it was leaving in the frame before.
void MotionWatch::watch(const Frame& frame, FineTicks own_time) {
    if (frame.world == nullptr || frame.world->round.phase != Phase::playing) return last_.clear();
    ++frames;
    rival_delay += own_time - FineTicks{frame.world->tick.value + double{frame.fraction}};
    if (frame.pulled_back) {
        ++pull_backs;
        last_.erase(*frame.own);
    }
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
        const Snake& truth = *frame.world->snake_of(snake.seat);
        const bool waiting = truth.due_at - truth.stepped_at > Ticks{interval_of(truth)};
        if (snake.seat != frame.own && move == 0 && !waiting) ++rival_stalls;
        const Tile entered = frame.world->board.at(snake.path.front());
        const Snake* rival = entered.thing == Thing::snake && entered.owner != snake.seat.value
                                 ? frame.world->snake_of({entered.owner})
                                 : nullptr;
        if (rival != nullptr && rival->tail != snake.path.front() && snake.head_fill > 0.5F) ++overlaps;
        if (left == snake.path.end() || move < -1e-4F) ++backwards;
        longest_move = std::max(longest_move, move);
    }
    last_ = std::move(heads);
}

}  // namespace snake
