// What lag costs among rivals: players on a bad link against the others in their room, who have 4 ms.
// Each argument keeps only the rows that hold it, as in: arena person "150 ms" --deaths 400
#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <cmath>

#include "tests/bench/row_filter.hpp"
#include "tests/sim/outcomes.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

struct Row {
    Mode mode;
    bool person;
    bool half;  // of the room lags, and not one player
    Duration round_trip;
    int loss_per_mille;
    bool tcp;

    [[nodiscard]] std::string label() const {
        return fmt::format("| {} | {} | {} | {} ms, {}%{} |", name_of(mode), person ? "person" : "bot",
                           half ? "half" : "one", round_trip / 1ms, loss_per_mille / 10.0, tcp ? ", TCP" : "");
    }
};

double percent(std::uint64_t part, std::uint64_t whole) {
    return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

void measure(const Row& row, std::uint64_t deaths_wanted, const LagSettings& lag) {
    const std::uint64_t players = row.mode == Mode::tron ? 4 : 8;
    Outcomes outcomes;
    Outcome& far = outcomes.of["far"] = {.players = row.half ? players / 2 : 1};
    Outcome& near = outcomes.of["near"] = {.players = players - far.players};
    ServerSettings settings = one_room(row.mode);
    settings.lag = lag;
    settings.rooms.begin()->second.setup.round_length = Setup{}.round_length;

    Simulation sim{1, settings, &outcomes};
    for (std::uint64_t index = 0; index < players; ++index) {
        const NetworkConditions bad{.delay = row.round_trip / 2,
                                    .jitter = row.round_trip / 10,
                                    .loss_per_mille = row.loss_per_mille,
                                    .tcp = row.tcp};
        const bool lags = index < far.players;
        sim.add({.conditions = lags ? bad : NetworkConditions{.delay = 2ms},
                 .join = {.name = fmt::format("{} {}", lags ? "far" : "near", index)},
                 .drawn = index == 0,
                 .person = row.person,
                 .witnessed = false});
    }
    sim.run_until([&] { return outcomes.rounds > 0; }, 1h);
    const SimPlayer& watched = sim.players.front();
    const auto free_cell_deaths = [&] {
        std::uint64_t deaths = 0;
        for (std::size_t index = 0; index < far.players; ++index) deaths += sim.players[index].deaths_on_free_cells;
        return deaths;
    };

    // The relative standard error of a ratio of two counts.
    const auto error = [&] {
        return std::sqrt((1.0 / static_cast<double>(far.deaths_by_rival)) +
                         (1.0 / static_cast<double>(near.deaths_by_rival)));
    };
    while (far.deaths_by_rival == 0 || near.deaths_by_rival == 0 ||
           error() > 1 / std::sqrt(static_cast<double>(deaths_wanted)))
        sim.run_for(1min);

    const MotionWatch& motion = watched.motion;
    const double minutes = static_cast<double>(motion.frames) / 60 / 60;
    const NetworkStats stats = watched.client->stats();
    const double even_share = static_cast<double>((far.wins + near.wins) * far.players) / static_cast<double>(players);
    fmt::print(
        "{} {} ms | {:.2f}% | {:.1f} | {} | x{:.2f} | {:.0f}% | x{:.2f} | x{:.2f} | x{:.2f} ±{:.2f} | x{:.2f} of {} | "
        "{:.2f}% | "
        "{:.2f}% | {} of {} |\n",
        row.label(), std::chrono::round<std::chrono::milliseconds>(motion.rival_delay / motion.frames).count(),
        percent(motion.rival_stalls, motion.moves), static_cast<double>(motion.pull_backs) / minutes,
        far.deaths_by_rival, far.ratio(&Outcome::deaths_by_rival, near),
        percent(free_cell_deaths(), far.deaths_by_rival), far.ratio(&Outcome::deaths, near),
        far.ratio(&Outcome::meals, near), far.ratio(&Outcome::score, near), far.score_error(near),
        static_cast<double>(far.wins) / even_share, far.wins + near.wins, far.percent_waited(), near.percent_waited(),
        stats.turns - stats.turns_exact, stats.turns);
    static_cast<void>(std::fflush(stdout));
}

std::vector<Row> all_rows() {
    std::vector<Row> rows;
    for (const Mode mode : group_modes()) {
        for (const bool person : {false, true}) {
            for (const bool half : {false, true}) {
                for (const auto& [round_trip, loss] : {std::pair{4ms, 0}, {80ms, 10}, {150ms, 50}, {300ms, 200}}) {
                    rows.push_back({mode, person, half, round_trip, loss, false});
                    if (mode == Mode::arena && half && (loss == 10 || loss == 50))
                        rows.push_back({mode, person, half, round_trip, loss, true});
                }
            }
        }
    }
    return rows;
}

}  // namespace
}  // namespace snake

int main(int count, char** words) try {
    using namespace snake;
    RowFilter filter;
    std::uint64_t deaths = 400;
    LagSettings lag;
    CLI::App app{"Compares lagging players with the others in their room."};
    app.add_option("WORDS", filter.words, "Only the rows that hold all of these");
    app.add_option("--deaths", deaths, "A ratio is good to one over the root of this")->capture_default_str();
    app.add_flag("!--no-last-look", lag.last_look, "Play with lag.last_look off");
    CLI11_PARSE(app, count, words);

    fmt::print(
        "| Mode | Player | Lagging | Link | Rivals drawn this late | Rivals stalled | Pulled back a minute "
        "| Deaths by a rival | Against the others | On a cell shown free | All deaths | Meals | Score | Wins, of "
        "rounds won "
        "| Ticks waited | The others' | Turns missed |\n"
        "|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|\n");
    for (const Row& row : all_rows()) {
        if (filter.keeps(row.label())) measure(row, deaths, lag);
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
