#include "client/view/sound/headroom.hpp"

#include <algorithm>

namespace snake::view {
namespace {

// In shares of full scale. The rest is for resampling, which overshoots on a square wave.
constexpr double room_for_tunes = 0.32;
constexpr double room_for_effects = 0.56;

bool is_tune(Sound sound) { return sound == Sound::round_won || sound == Sound::round_over || sound == Sound::cup_won; }

}  // namespace

std::vector<Sound> Headroom::admit(const std::vector<Sound>& wanted, Time now) {
    std::erase_if(playing_, [&](const Playing& one) { return one.ends_at <= now; });
    std::vector<Sound> admitted;
    for (const Sound sound : wanted) {
        if (std::ranges::count(admitted, sound) > 0) continue;
        double sum = peak_of(sound);
        for (const Playing& one : playing_) sum += is_tune(one.sound) == is_tune(sound) ? peak_of(one.sound) : 0;
        if (sum > (is_tune(sound) ? room_for_tunes : room_for_effects)) continue;
        playing_.push_back({sound, now + length_of(sound)});
        admitted.push_back(sound);
    }
    return admitted;
}

}  // namespace snake::view
