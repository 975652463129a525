// The game's sound effects, synthesised from square, triangle and noise voices.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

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
    menu
};
inline constexpr std::array all_sounds{Sound::eat,    Sound::bug,      Sound::enter_tron, Sound::tron_turn,
                                       Sound::portal, Sound::death,    Sound::countdown,  Sound::go,
                                       Sound::hunger, Sound::hi_score, Sound::menu};

inline constexpr int sample_rate = 44'100;
inline constexpr int sound_variants = 4;

// One channel. Variants differ in pitch and timbre.
std::vector<std::int16_t> synthesise(Sound sound, int variant);

}  // namespace snake::view
