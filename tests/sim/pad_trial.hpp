// A simulated person steers a pad by the big screen. Each press is compared with the same press made by the pad's own
// picture, which is built all the while and never looked at.
#pragma once

#include "tests/sim/simulation.hpp"

namespace snake {

struct PadTrial {
    Mode mode = Mode::arena;
    Speed speed = Speed::normal;
    NetworkConditions conditions{std::chrono::milliseconds{10}};  // of the pad and of the big screen
    bool reports_lead = true;
    Duration length = std::chrono::minutes{1};
    std::uint64_t seed = 1;
};

struct Agreement {
    std::uint64_t presses = 0;
    std::uint64_t same_cell = 0;

    [[nodiscard]] double percent() const {
        return 100.0 * static_cast<double>(same_cell) / static_cast<double>(presses);
    }
};

struct PadOutcome {
    Agreement person;  // whose key comes a reaction time after the picture that prompted it
    Agreement timed;   // of keys timed to the instant at which the head reaches a point, for points all along its way
    std::uint64_t backwards = 0;    // moves of any head on the big screen
    std::uint64_t unconfirmed = 0;  // frames in which it drew a head in a cell that is not that snake's
};

// Adds to `outcome`.
void run_pad_trial(const PadTrial& trial, PadOutcome& outcome);

}  // namespace snake
