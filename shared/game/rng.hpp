// The game's seeded generator (SplitMix64). It is the project's own so that a seed plays alike on every machine.
#pragma once

#include <cstdint>

namespace snake {

// A bijection in which every input bit changes about half of the output bits.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

class Rng {
public:
    explicit constexpr Rng(std::uint64_t seed) : state_{seed} {}

    constexpr std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15U); }

    // From 0 up to, and not including, a positive `bound`.
    constexpr int below(int bound) {
        return static_cast<int>(((next() >> 32U) * static_cast<std::uint64_t>(bound)) >> 32U);
    }
    constexpr int between(int low, int high) { return low + below(high - low + 1); }
    constexpr bool chance(int percent) { return below(100) < percent; }

    // A generator for a search of unknown length. It costs this one a single draw, so what follows stays in step.
    constexpr Rng fork() { return Rng{next()}; }

private:
    std::uint64_t state_;
};

}  // namespace snake
