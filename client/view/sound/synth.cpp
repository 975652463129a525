#include "client/view/sound/synth.hpp"

#include <algorithm>
#include <cmath>

#include "shared/game/rng.hpp"

namespace snake::view {
namespace {

enum class Voice : std::uint8_t { square, triangle, noise };

// Pitches are MIDI note numbers: 69 is 440 Hz, and 12 make an octave.
struct Note {
    double pitch;
    int milliseconds;
    double glide = 0;
};

struct Tune {
    Voice voice;
    double loudness;
    double detune;  // between one variant and the next, in semitones
    std::vector<Note> notes;
};

Tune tune_of(Sound sound) {
    switch (sound) {
        case Sound::eat: return {Voice::square, 0.22, 1, {{79, 45}, {86, 85}}};
        case Sound::bug: return {Voice::square, 0.22, 1, {{72, 40}, {76, 40}, {79, 40}, {84, 40}, {91, 110}}};
        case Sound::enter_tron: return {Voice::triangle, 0.4, 1, {{38, 380, 31}, {69, 160, -2}}};
        case Sound::tron_turn: return {Voice::square, 0.14, 1.5, {{50, 60, -7}}};
        case Sound::portal: return {Voice::triangle, 0.35, 1, {{64, 70, 12}, {70, 70, 12}, {76, 130, 14}}};
        case Sound::death: return {Voice::noise, 0.3, 2, {{108, 90, -8}, {100, 480, -40}}};
        case Sound::countdown: return {Voice::square, 0.15, 0.05, {{69, 90}}};
        case Sound::go: return {Voice::square, 0.15, 0.05, {{69, 40}, {93, 160}}};
        case Sound::hunger: return {Voice::triangle, 0.45, 0.5, {{55, 90, -2}, {50, 140, -3}}};
        case Sound::hi_score:
            return {Voice::square, 0.2, 1, {{67, 90}, {72, 90}, {76, 90}, {74, 60}, {77, 60}, {84, 320}}};
        case Sound::menu: break;
    }
    return {Voice::triangle, 0.2, 0.3, {{76, 30}}};
}

// `phase` counts cycles.
double wave_at(Voice voice, double phase, int variant) {
    const double within = phase - std::floor(phase);
    if (voice == Voice::square) return within < 0.5 - (0.08 * variant) ? 1 : -1;
    if (voice == Voice::triangle) return std::round((std::abs(within - 0.5) * 32) - 8) / 8;  // stepped, as a chip's is
    return Rng{static_cast<std::uint64_t>(phase)}.chance(50) ? 1 : -1;
}

}  // namespace

std::vector<std::int16_t> synthesise(Sound sound, int variant) {
    constexpr double attack_samples = 80;  // a sudden start would click
    const Tune tune = tune_of(sound);
    std::vector<std::int16_t> samples;
    double phase = 0;
    for (const Note& note : tune.notes) {
        const int length = note.milliseconds * sample_rate / 1000;
        for (int index = 0; index < length; ++index) {
            const double progress = static_cast<double>(index) / length;
            const double pitch = note.pitch + (note.glide * progress) + (tune.detune * variant);
            phase += 440 * std::exp2((pitch - 69) / 12) / sample_rate;
            const double envelope = std::min(1.0, index / attack_samples) * (1 - (progress * progress));
            samples.push_back(
                static_cast<std::int16_t>(32'767 * tune.loudness * envelope * wave_at(tune.voice, phase, variant)));
        }
    }
    return samples;
}

}  // namespace snake::view
