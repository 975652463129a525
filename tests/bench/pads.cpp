// How many turns made by a pad, steering by the big screen, land where they would by the player's own picture.
#include <fmt/core.h>

#include "tests/sim/pad_trial.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

PadOutcome over_seeds(PadTrial trial) {
    PadOutcome outcome;
    trial.length = 3min;
    for (trial.seed = 1; trial.seed <= 6; ++trial.seed) run_pad_trial(trial, outcome);
    return outcome;
}

void print_row(std::string_view link, const PadTrial& trial) {
    const PadOutcome early = over_seeds(trial);
    PadTrial without = trial;
    without.reports_lead = false;
    const PadOutcome on_time = over_seeds(without);
    fmt::print("| {} | {}, {} | {:.1f}% of {} | {:.1f}% | {:.1f}%, {:.1f}% | {} |\n", link, name_of(trial.mode),
               name_of(trial.speed), early.person.percent(), early.person.presses, early.timed.percent(),
               on_time.person.percent(), on_time.timed.percent(), early.backwards + early.unconfirmed);
}

}  // namespace
}  // namespace snake

int main() {
    using namespace snake;
    fmt::print(
        "| Round trip | Game | A person's turns | Timed presses | Both, without the lead | Heads backwards or "
        "unconfirmed |\n"
        "|---|---|---|---|---|---|\n");
    for (const Mode mode : {Mode::arena, Mode::survival, Mode::tron}) print_row("20 ms", {.mode = mode});
    print_row("20 ms", {.mode = Mode::tron, .speed = Speed::fast});
    print_row("20 ms ±4, TCP", {.conditions = {.delay = 10ms, .jitter = 4ms, .tcp = true}});
    print_row("60 ms", {.conditions = {30ms}});
}
