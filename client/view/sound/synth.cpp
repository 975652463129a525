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

constexpr double pause_pitch = 0;

struct Part {
    Voice voice;
    double loudness;
    std::vector<Note> notes;
};

struct Tune {
    double detune;  // between one variant and the next, in semitones
    std::vector<Part> parts;
};

Tune solo(Voice voice, double loudness, double detune, std::vector<Note> notes) {
    return {detune, {{voice, loudness, std::move(notes)}}};
}

// Three rising calls over a walking bass, and home.
Tune cup_tune() {
    Part drums{Voice::noise, 0.04, {}};
    for (int beat = 0; beat < 8; ++beat) {
        drums.notes.insert(drums.notes.end(), {{88, 60, -20}, {pause_pitch, 180}, {120, 40}, {pause_pitch, 200}});
    }
    drums.notes.push_back({118, 700, -10});
    const Part melody{
        Voice::square, 0.13, {{67, 120}, {72, 120}, {76, 120}, {79, 120}, {81, 360}, {79, 120}, {76, 240},
                              {72, 120}, {74, 120}, {76, 480}, {69, 120}, {74, 120}, {77, 120}, {81, 120},
                              {83, 360}, {79, 120}, {80, 240}, {84, 240}, {82, 240}, {86, 240}, {84, 960}}};
    Part bass{Voice::triangle, 0.14, {}};
    for (const double pitch : {48, 55, 53, 57, 45, 52, 57, 52, 50, 57, 43, 55, 44, 56, 46, 58})
        bass.notes.push_back({pitch, 240});
    bass.notes.push_back({48, 960});
    return {0.5, {melody, bass, drums}};
}

Tune tune_of(Sound sound) {
    using enum Voice;
    switch (sound) {
        case Sound::eat: return solo(square, 0.14, 1, {{79, 45}, {86, 85}});
        case Sound::bug: return solo(square, 0.14, 1, {{72, 40}, {76, 40}, {79, 40}, {84, 40}, {91, 110}});
        case Sound::enter_tron: return solo(triangle, 0.25, 1, {{38, 380, 31}, {69, 160, -2}});
        case Sound::tron_turn: return solo(square, 0.1, 1.5, {{50, 60, -7}});
        case Sound::portal: return solo(triangle, 0.22, 1, {{64, 70, 12}, {70, 70, 12}, {76, 130, 14}});
        case Sound::death: return solo(noise, 0.19, 2, {{108, 90, -8}, {100, 480, -40}});
        case Sound::countdown: return solo(square, 0.1, 0.05, {{69, 90}});
        case Sound::go: return solo(square, 0.1, 0.05, {{69, 40}, {93, 160}});
        case Sound::hunger: return solo(triangle, 0.27, 0.5, {{55, 90, -2}, {50, 140, -3}});
        case Sound::hi_score:
            return solo(square, 0.13, 1, {{67, 90}, {72, 90}, {76, 90}, {74, 60}, {77, 60}, {84, 320}});
        case Sound::pickup: return solo(square, 0.13, 1, {{60, 70, 24}, {84, 40}, {78, 40}, {90, 120, 5}});
        case Sound::warning:  // as long as the warning itself
            return solo(square, 0.12, 0.2,
                        {{66, 130, -1},
                         {pause_pitch, 200},
                         {66, 130, -1},
                         {pause_pitch, 200},
                         {66, 130, -1},
                         {pause_pitch, 200},
                         {54, 220, -9}});
        case Sound::kill:
            return {1,
                    {{noise, 0.1, {{104, 130, -30}}}, {square, 0.14, {{45, 70, -9}, {76, 60}, {83, 60}, {88, 170}}}}};
        case Sound::near_miss:
            return {1,
                    {{noise, 0.06, {{110, 70, 14}, {124, 150, -22}}}, {triangle, 0.14, {{84, 70, 7}, {91, 150, -12}}}}};
        case Sound::save: return solo(triangle, 0.24, 0.5, {{55, 60, 24}, {91, 50}, {96, 160}});
        case Sound::fill: return solo(triangle, 0.22, 1, {{60, 50}, {64, 50}, {67, 50}, {72, 140, 7}});
        case Sound::hill: return solo(triangle, 0.2, 0.1, {{79, 120}, {74, 120}, {79, 200}});
        case Sound::slow_crash: return {1, {{noise, 0.13, {{84, 600, -30}}}, {triangle, 0.17, {{48, 600, -18}}}}};
        case Sound::point: return solo(square, 0.1, 0.1, {{88, 35}});
        case Sound::round_won:
            return {1,
                    {{square, 0.14, {{72, 90}, {76, 90}, {79, 90}, {84, 180}, {81, 90}, {83, 90}, {84, 420}}},
                     {triangle, 0.17, {{48, 270}, {53, 180}, {55, 180}, {60, 420}}}}};
        case Sound::round_over:
            return {1, {{square, 0.1, {{72, 140}, {69, 140}, {67, 380}}}, {triangle, 0.16, {{53, 280}, {48, 380}}}}};
        case Sound::cup_won: return cup_tune();
        case Sound::menu: break;
    }
    return solo(triangle, 0.13, 0.3, {{76, 30}});
}

// `phase` counts cycles.
double wave_at(Voice voice, double phase, int variant) {
    const double within = phase - std::floor(phase);
    if (voice == Voice::square) return within < 0.5 - (0.08 * variant) ? 1 : -1;
    if (voice == Voice::triangle) return std::round((std::abs(within - 0.5) * 32) - 8) / 8;  // stepped, as a chip's is
    return Rng{static_cast<std::uint64_t>(phase)}.chance(50) ? 1 : -1;
}

// Adds the part to the samples, and lengthens them if it must.
void mix_in(std::vector<std::int16_t>& samples, const Part& part, double transposition, int variant) {
    constexpr double attack_samples = 80;  // a sudden start would click
    std::size_t place = 0;
    double phase = 0;
    for (const Note& note : part.notes) {
        const int length = note.milliseconds * sample_rate / 1000;
        samples.resize(std::max(samples.size(), place + static_cast<std::size_t>(length)));
        const double loudness = note.pitch == pause_pitch ? 0 : 32'767 * part.loudness;
        for (int index = 0; index < length; ++index, ++place) {
            const double progress = static_cast<double>(index) / length;
            const double pitch = note.pitch + (note.glide * progress) + transposition;
            phase += 440 * std::exp2((pitch - 69) / 12) / sample_rate;
            const double envelope = std::min(1.0, index / attack_samples) * (1 - (progress * progress));
            samples[place] =
                static_cast<std::int16_t>(samples[place] + (loudness * envelope * wave_at(part.voice, phase, variant)));
        }
    }
}

}  // namespace

std::vector<std::int16_t> synthesise(Sound sound, int variant) {
    const Tune tune = tune_of(sound);
    std::vector<std::int16_t> samples;
    for (const Part& part : tune.parts) mix_in(samples, part, tune.detune * variant, variant);
    return samples;
}

double peak_of(Sound sound) {
    double peak = 0;
    for (const Part& part : tune_of(sound).parts) peak += part.loudness;
    return peak;
}

Duration length_of(Sound sound) {
    int longest = 0;
    for (const Part& part : tune_of(sound).parts) {
        int milliseconds = 0;
        for (const Note& note : part.notes) milliseconds += note.milliseconds;
        longest = std::max(longest, milliseconds);
    }
    return std::chrono::milliseconds{longest};
}

}  // namespace snake::view
