// The four links on which the game's promises about lag are measured.
#pragma once

#include <array>

#include "tests/sim/simulated_link.hpp"

namespace snake {

struct NamedLink {
    const char* name;
    NetworkConditions conditions;
};

inline constexpr std::array<NamedLink, 4> reference_links = [] {
    using namespace std::chrono_literals;
    return std::array<NamedLink, 4>{{
        {"40 ms, 0.5% loss", {20ms, 0ms, 5}},
        {"150 ms ±15, 5% loss", {75ms, 15ms, 50}},
        {"60 ms ±10, 2% loss, blackouts", {30ms, 10ms, 20, 0, 5s}},
        {"300 ms ±40, 20% loss", {150ms, 40ms, 200}},
    }};
}();

inline constexpr NetworkConditions hundred_ms{.delay = std::chrono::milliseconds{50}};

}  // namespace snake
