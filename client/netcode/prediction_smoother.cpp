#include "client/netcode/prediction_smoother.hpp"

#include <cmath>

namespace snake {
namespace {

constexpr double most_steps_behind = 2;  // further than this, as after a freeze, it is better to be there at once

// Where the prediction puts the head, up to `clear`.
double wanted_head(const Snake& predicted, double clear, FineTicks own_time) {
    if (predicted.state != SnakeState::moving) return clear;
    const double slide = (own_time.count() - predicted.stepped_at.value) / interval_of(predicted);
    return std::min(clear, predicted.steps.value - 1.0 + slide);
}

}  // namespace

Correction PredictionSmoother::follow(const World& world, const World& shown, SeatId seat, const Prediction& prediction,
                                      FineTicks own_time, FineTicks elapsed) {
    const Snake& confirmed = *world.snake_of(seat);
    const Snake& predicted = *prediction.snake();
    const double clear = confirmed.steps.value + static_cast<double>(prediction.clear_steps(world, shown));
    Correction correction = head_ > clear ? Correction::rival : Correction::none;
    if (prediction.epoch() != epoch_) {
        const bool suspended = prediction.epoch().life == epoch_.life && predicted.state == SnakeState::suspended;
        correction = suspended ? Correction::suspension : Correction::none;
        head_ = confirmed.steps.value;
        epoch_ = prediction.epoch();
    }

    const double wanted = wanted_head(predicted, clear, own_time);
    const double fastest = head_ + (catch_up_speed * elapsed.count() / interval_of(predicted));
    head_ = std::max({head_, std::min(wanted, fastest), wanted - most_steps_behind, confirmed.steps.value - 1.0});
    head_ = std::min(head_, clear);

    lay_path(world.board, confirmed, prediction);
    drawn_.seat = seat;
    drawn_.eyes = prediction.next_heading();
    drawn_.state = predicted.state;
    drawn_.tron = confirmed.pace.tron;
    return correction;
}

void PredictionSmoother::lay_path(const Board& board, const Snake& confirmed, const Prediction& prediction) {
    cells_.clear();
    cells_.push_back(confirmed.tail_moved ? board.neighbour(confirmed.tail, opposite(*confirmed.tail_moved))
                                          : confirmed.tail);
    walk_from_tail(board, confirmed, confirmed.length, [&](Cell cell) { cells_.push_back(cell); });
    for (const Prediction::Footprint& footprint : prediction.footprints()) cells_.push_back(footprint.cell);

    // From here on, positions count along `cells_`: the confirmed tail is at 1 and the confirmed head at its length.
    const auto tail_when_head_at = [&](double place) {
        const double ahead = place - confirmed.length;
        if (ahead <= 0) return ahead < 0 && confirmed.tail_moved ? 0.0 : 1.0;
        return place + 1 - prediction.footprints()[static_cast<std::size_t>(ahead) - 1].length;
    };
    const double head = head_ - confirmed.steps.value + confirmed.length;
    const double sliding =
        std::lerp(tail_when_head_at(std::floor(head)), tail_when_head_at(std::ceil(head)), head - std::floor(head));
    const double tail = std::clamp(sliding, 0.0, head - 1);

    drawn_.path.assign(cells_.rend() - 1 - std::lround(std::ceil(head)), cells_.rend() - std::lround(std::floor(tail)));
    drawn_.head_fill = static_cast<float>(1 - (std::ceil(head) - head));
    drawn_.tail_fill = static_cast<float>(1 - (tail - std::floor(tail)));
}

}  // namespace snake
