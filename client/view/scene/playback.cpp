#include "client/view/scene/playback.hpp"

#include <cmath>

namespace snake::view {

const Frame& Playback::advance(Duration elapsed) {
    if (!paused_) past_position_ += elapsed * speed_;
    for (; past_position_ >= Ticks{1} && position_ < replay_.length(); past_position_ -= Ticks{1}) play_tick();
    if (position_ == replay_.length()) {
        paused_ = true;
        past_position_ = {};
    }
    if (!result_ && interpolator_.world().round.phase == Phase::results) result_ = result_of(interpolator_.world());
    return interpolator_.frame(static_cast<float>(past_position_.count()));
}

void Playback::toggle_pause() {
    if (position_ == replay_.length()) seek(Ticks{0});
    paused_ = !paused_;
}

void Playback::change_speed(int doublings) { speed_ = std::clamp(std::ldexp(speed_, doublings), 0.25, 8.0); }

void Playback::seek(Ticks position) {
    position_ = std::clamp(position, Ticks{0}, replay_.length());
    past_position_ = {};
    interpolator_ = Interpolator{replay_.world_at(position_)};
}

void Playback::step(int ticks) {
    paused_ = true;
    past_position_ = {};
    if (ticks == 1 && position_ < replay_.length()) {
        play_tick();
    } else {
        seek(position_ + Ticks{ticks});
    }
}

}  // namespace snake::view
