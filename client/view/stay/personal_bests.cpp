#include "client/view/stay/personal_bests.hpp"

#include "shared/platform/wall_clock.hpp"

namespace snake::view {

bool PersonalBests::follow(const World& world, SeatId own) {
    if (mode_ != world.setup.mode) save();
    const std::uint32_t earlier = hi_score(world.setup.mode);
    const Seat& seat = world.seats[own.value];
    const bool moving = seat.snake && world.round.phase == Phase::playing;
    const bool daily_begins = traits_of(world.setup.mode).dated && moving && !daily_board_;
    if (daily_begins) medals_.emplace(daily_board_.emplace(utc_today()));
    unsaved_ = unsaved_ || daily_begins || seat.score > earlier || (daily_board_ && seat.score > score_);
    mode_ = world.setup.mode;
    score_ = seat.score;
    best_ = std::max(earlier, score_);

    // Writing may block, so it waits until the snake has stopped, unless the program may end without warning.
    if (daily_begins || !moving || device_->platform().may_end_unwarned) save();
    if (score_ == 0) celebrated_ = earlier == 0;
    return score_ > earlier && !std::exchange(celebrated_, true);
}

void PersonalBests::save() {
    if (!std::exchange(unsaved_, false)) return;
    device_->profile().change_history([this, today = local_today()](PlayerHistory& history) {
        if (best_ > 0) history.note_score(mode_, best_);
        if (!daily_board_) return;
        history.daily = history.daily.after(*daily_board_, today, score_);
        history.last_daily_score = score_;
        history.note_medal(*daily_board_, medals_->earned_by(history.daily.best));
    });
}

}  // namespace snake::view
