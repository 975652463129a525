#include "client/view/stay/daily_run.hpp"

#include "shared/platform/wall_clock.hpp"

namespace snake::view {

void DailyRun::follow(const World& world, SeatId own) {
    const Seat& seat = world.seats[own.value];
    const bool begins = !board_ && seat.snake && world.round.phase == Phase::playing;
    if (begins) board_ = utc_today();
    score_ = seat.score;
    const bool may_block = eager_ || !seat.snake || world.round.phase == Phase::results;
    if (begins || (may_block && score_ > profile_->history().daily.best)) save();
}

std::uint32_t DailyRun::finish() {
    save();
    board_.reset();
    return score_;
}

void DailyRun::save() {
    if (!board_) return;
    profile_->change_history([this, today = local_today()](PlayerHistory& history) {
        history.daily = history.daily.after(*board_, today, score_);
    });
}

}  // namespace snake::view
