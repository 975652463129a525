#include "client/view/stay/hi_score.hpp"

#include <utility>

namespace snake::view {

bool HiScore::follow(const World& world, SeatId own) {
    if (mode_ != world.setup.mode) {
        save();
        mode_ = world.setup.mode;
        best_ = 0;
    }
    const Seat& seat = world.seats[own.value];
    best_ = std::max(best_, profile_->history().hi_score(mode_));
    if (seat.score == 0) celebrated_ = best_ == 0;
    const bool beaten = seat.score > best_ && !std::exchange(celebrated_, true);
    best_ = std::max(best_, seat.score);
    if (eager_ || !seat.snake || world.round.phase == Phase::results) save();
    return beaten;
}

void HiScore::save() {
    if (best_ <= profile_->history().hi_score(mode_)) return;
    profile_->change_history([&](PlayerHistory& history) { history.note_score(mode_, best_); });
}

}  // namespace snake::view
