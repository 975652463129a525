// Steering by a big screen.
#include <doctest/doctest.h>

#include "tests/sim/pad_trial.hpp"

namespace snake {

TEST_CASE("a pad's turn lands where it would by its own picture, once the big screen knows its lead") {
    PadOutcome early;
    PadOutcome on_time;
    run_pad_trial({.length = std::chrono::minutes{3}}, early);
    run_pad_trial({.reports_lead = false}, on_time);
    CHECK(early.person.presses > 100);
    CHECK(early.person.percent() >= 95);
    CHECK(early.timed.percent() >= 95);
    CHECK(on_time.timed.percent() < 90);
}

TEST_CASE("on a bad link too, a big screen draws no head backwards or in an unconfirmed cell") {
    using namespace std::chrono_literals;
    PadOutcome outcome;
    run_pad_trial({.mode = Mode::tron, .speed = Speed::fast, .conditions = {75ms, 15ms, 50}}, outcome);
    CHECK(outcome.timed.presses > 100);
    CHECK(outcome.backwards == 0);
    CHECK(outcome.unconfirmed == 0);
}

}  // namespace snake
