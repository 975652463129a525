#include "shared/base/accumulator.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace snake {

using namespace std::chrono_literals;

TEST_CASE("any frame rate gives 30 ticks a second, with no drift over an hour") {
    for (const std::int64_t rate : {60, 120, 144}) {
        Accumulator accumulator;
        const auto time_of = [&](std::int64_t frame) { return Duration{1s} * frame / rate; };
        int ticks = 0;
        for (std::int64_t frame = 1; frame <= 3600 * rate; ++frame) {
            ticks += accumulator.add(time_of(frame) - time_of(frame - 1));
            if (frame == rate) CHECK(ticks == 30);
        }
        CHECK(ticks == 108'000);
    }
}

TEST_CASE("uneven frames spend whole ticks and keep the remainder") {
    Accumulator accumulator;
    std::vector<int> ticks;
    for (const Duration frame : {16'700us, 16'700us, 16'700us, 70'000us, 8000us, 16'700us})
        ticks.push_back(accumulator.add(frame));
    CHECK(ticks == std::vector{0, 1, 0, 2, 0, 1});
    CHECK(accumulator.fraction() == doctest::Approx(0.344));
}

TEST_CASE("a 5 s gap gives 7 ticks") {
    Accumulator accumulator;
    CHECK(accumulator.add(5s) == 7);
    CHECK(accumulator.add(5s) == 7);
}

TEST_CASE("the next tick comes exactly when it is said to") {
    Accumulator accumulator;
    CHECK(accumulator.add(accumulator.until_next() - 1ns) == 0);
    CHECK(accumulator.add(1ns) == 1);
}

}  // namespace snake
