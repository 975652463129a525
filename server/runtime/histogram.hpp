// Counts durations by size, without allocating.
#pragma once

#include <algorithm>
#include <array>

#include "shared/base/time.hpp"

namespace snake {

struct Histogram {
    using Bound = std::chrono::microseconds;
    static constexpr std::array bounds{Bound{50},     Bound{100},     Bound{250},      Bound{500},    Bound{1000},
                                       Bound{2500},   Bound{5000},    Bound{10'000},   Bound{20'000}, Bound{33'333},
                                       Bound{66'667}, Bound{250'000}, Bound{1'000'000}};

    // Each count is of the durations up to its bound and over the one before. The last takes the rest.
    std::array<std::uint64_t, bounds.size() + 1> counts{};
    Duration sum{};

    void add(Duration duration) {
        const auto bucket = std::ranges::count_if(bounds, [&](Bound bound) { return bound < duration; });
        ++counts[static_cast<std::size_t>(bucket)];
        sum += duration;
    }
};

}  // namespace snake
