// The game's sound effects and tunes, synthesised from square, triangle and noise voices.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/base/time.hpp"

namespace snake::view {

enum class Sound : std::uint8_t {
    eat,
    bug,
    enter_tron,
    tron_turn,
    portal,
    death,
    countdown,
    go,
    hunger,
    hi_score,
    pickup,
    warning,
    kill,
    near_miss,
    save,
    fill,
    hill,
    slow_crash,
    point,
    round_won,
    round_over,
    cup_won,
    menu
};
inline constexpr auto all_sounds = [] {
    std::array<Sound, static_cast<std::size_t>(Sound::menu) + 1> all{};
    for (std::size_t index = 0; index < all.size(); ++index) all[index] = static_cast<Sound>(index);
    return all;
}();

inline constexpr int sample_rate = 44'100;
inline constexpr int sound_variants = 4;

// One channel. Variants differ in pitch and timbre.
std::vector<std::int16_t> synthesise(Sound sound, int variant);

// Of every variant. No sample is above the peak, which is a share of full scale.
double peak_of(Sound sound);
Duration length_of(Sound sound);

}  // namespace snake::view
