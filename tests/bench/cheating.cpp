// What a modified client gains by abusing the allowances for lag: half of a room plays one trick, and the other half
// is the same program without it. Each argument keeps only the rows that hold it, as in: arena withhold
#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "tests/bench/row_filter.hpp"
#include "tests/sim/cheater.hpp"

namespace snake {
namespace {

void measure(const std::string& label, Mode mode, Trick trick, int rounds, bool varied) {
    Outcomes::Groups groups = play_against_honest(mode, trick, rounds, varied);
    const Outcome& cheats = groups["cheat"];
    const Outcome& honest = groups["honest"];
    fmt::print("{} x{:.2f} | x{:.2f} ±{:.2f} | {} to {} | {:.2f}% |\n", label,
               cheats.ratio(&Outcome::deaths_by_rival, honest), cheats.ratio(&Outcome::score, honest),
               cheats.score_error(honest), cheats.wins, honest.wins, cheats.percent_waited());
    static_cast<void>(std::fflush(stdout));
}

}  // namespace
}  // namespace snake

int main(int count, char** words) try {
    using namespace snake;
    RowFilter filter;
    int rounds = 300;
    bool varied = false;
    CLI::App app{"Compares cheating clients with honest ones in their room."};
    app.add_option("WORDS", filter.words, "Only the rows that hold all of these");
    app.add_option("--rounds", rounds, "For each row")->check(CLI::PositiveNumber)->capture_default_str();
    app.add_flag("--varied", varied, "Play with pickups, and every other round on a map");
    CLI11_PARSE(app, count, words);

    fmt::print("| Mode | Trick | Deaths by a rival | Score | Rounds won | Ticks waited |\n|---|---|---|---|---|---|\n");
    for (const Mode mode : group_modes()) {
        for (const Trick trick : all_tricks) {
            const std::string label = fmt::format("| {} | {} |", name_of(mode), name_of(trick));
            if (filter.keeps(label)) measure(label, mode, trick, rounds, varied);
        }
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
