// A party's evening on the model of a person: the default cup, its bots, and pickups under lag.
// An argument keeps only the tables that hold it: cups, family, idler, bots or pickups.
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include "tests/bench/row_filter.hpp"
#include "tests/sim/links.hpp"
#include "tests/sim/outcomes.hpp"
#include "tests/sim/simulated_cup.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

double seconds_of(Ticks ticks) { return std::chrono::duration<double>{ticks}.count(); }

void print_row(const std::string& row) {
    fmt::print("{}\n", row);
    static_cast<void>(std::fflush(stdout));
}

void print_cups(std::uint64_t cups) {
    print_row(
        "\n| People | Minutes a cup | Shortest and longest | Dead, in results or in a countdown | Out at a stretch, 9 "
        "in "
        "10 | Seconds a round of survival | Of tron |\n|---|---|---|---|---|---|---|");
    for (const int people : {2, 6, 12}) {
        std::vector<Ticks> lengths;
        std::vector<Ticks> stretches;
        std::map<Mode, std::pair<Ticks, int>> rounds;
        Ticks length{};
        Ticks idle{};
        for (std::uint64_t seed = 1; seed <= cups; ++seed) {
            const CupFigures cup = play_cup(seed, {.people = people});
            length += lengths.emplace_back(cup.length);
            idle += cup.idle;
            stretches.insert(stretches.end(), cup.stretches.begin(), cup.stretches.end());
            for (const CupRound& round : cup.rounds) {
                rounds[round.mode].first += round.length;
                ++rounds[round.mode].second;
            }
        }
        std::ranges::sort(lengths);
        std::ranges::sort(stretches);
        const auto mean_round = [&](Mode mode) { return seconds_of(rounds[mode].first) / rounds[mode].second; };
        print_row(fmt::format("| {} | {:.1f} | {:.1f}–{:.1f} | {:.0f}% | {:.0f} s | {:.0f} | {:.0f} |", people,
                              seconds_of(length) / 60 / static_cast<double>(cups), seconds_of(lengths.front()) / 60,
                              seconds_of(lengths.back()) / 60, 100 * seconds_of(idle) / seconds_of(length) / people,
                              seconds_of(stretches.at(stretches.size() * 9 / 10)), mean_round(Mode::survival),
                              mean_round(Mode::tron)));
    }
}

// Six who miss more and more of their turns.
void print_family(std::uint64_t cups, bool guards) {
    CupPlan plan{.people = 6, .miss_percents = {2, 10, 15, 25, 35, 45}};
    plan.options.guards = guards;
    std::array<double, 6> points{};
    std::array<double, 6> won{};
    double with_a_round = 0;
    Ticks length{};
    Ticks idle{};
    const double percent_a_cup = 100 / static_cast<double>(cups);
    for (std::uint64_t seed = 1; seed <= cups; ++seed) {
        const CupFigures cup = play_cup(seed, plan);
        for (std::size_t person = 0; person < points.size(); ++person) {
            points[person] += cup.people[person].score.points / static_cast<double>(cups);
            won[person] += cup.people[person].place == 1 ? percent_a_cup : 0;
        }
        with_a_round += cup.people.back().score.wins > 0 ? percent_a_cup : 0;
        length += cup.length;
        idle += cup.idle_of.back();
    }
    print_row(fmt::format("| {} | {:.1f} | x{:.2f} | {:.0f}% | {:.0f}% | {:.0f}% of {:.1f} minutes |",
                          guards ? "automatic" : "off", fmt::join(points, ", "), points.back() / points.front(),
                          fmt::join(won, ", "), with_a_round, 100 * seconds_of(idle) / seconds_of(length),
                          seconds_of(length) / 60 / static_cast<double>(cups)));
}

void print_idler(std::uint64_t cups) {
    int last = 0;
    for (std::uint64_t seed = 1; seed <= cups; ++seed) {
        const CupFigures cup = play_cup(seed, {.people = 7, .miss_percents = {2, 10, 15, 25, 35, 45, 100}});
        last += std::ranges::max(cup.people, {}, &Member::place).place == cup.people.back().place ? 1 : 0;
    }
    print_row(fmt::format("\nA seventh who never steers, with a full guard, is last in {} cups of {}.", last, cups));
}

void print_bots(std::uint64_t cups) {
    print_row(
        "\n| Bots | Cups won | Rounds won | In arena | In survival | In tron | In paint | In hill "
        "|\n|---|---|---|---|---|---|---|---|");
    for (const bool gentle : {true, false}) {
        CupPlan plan{.people = 1};
        plan.player.reaction_time = 300ms;
        plan.options.gentle_bots = gentle;
        std::map<std::string_view, std::pair<int, int>> counts;  // won, of those played
        const auto count = [&](std::string_view what, bool won) {
            counts[what].first += won ? 1 : 0;
            ++counts[what].second;
        };
        for (std::uint64_t seed = 1; seed <= cups; ++seed) {
            const CupFigures cup = play_cup(seed, plan);
            count("cups", cup.won_by_person);
            for (const CupRound& round : cup.rounds) {
                count("rounds", round.won_by_person);
                count(name_of(round.mode), round.won_by_person);
            }
        }
        std::string row = gentle ? "| gentle |" : "| normal |";
        for (const std::string_view what : {"cups", "rounds", "arena", "survival", "tron", "paint", "hill"})
            row += fmt::format(" x{:.2f} |", 1.0 * plan.options.bots * counts[what].first / counts[what].second);
        print_row(row);
    }
}

struct LagCost {
    double percent_waited;
    double pull_backs;  // in a minute of life
    std::uint64_t turns_missed;
};

LagCost lag_cost(Mode mode, bool pickups, Duration length) {
    Outcomes outcomes;
    ServerSettings settings = one_room(mode);
    RoomSettings& room = settings.rooms.begin()->second;
    room.setup = {.mode = mode, .width = 38, .height = 26, .round_length = 60s, .pickups = pickups};
    Simulation sim{1, settings, &outcomes};
    for (int index = 0; index < 6; ++index) {
        sim.add({.conditions = reference_links[1].conditions,
                 .join = {.name = fmt::format("far {}", index)},
                 .person = true,
                 .witnessed = false,
                 .screen = ScreenPlan{}});
    }
    sim.run_for(length);
    std::uint64_t pull_backs = 0;
    std::uint64_t missed = 0;
    for (const SimPlayer& player : sim.players) {
        pull_backs += player.motion.pull_backs;
        missed += player.client->stats().turns - player.client->stats().turns_exact;
    }
    const Outcome& all = outcomes.of["far"];
    return {all.percent_waited(), static_cast<double>(pull_backs) * 60 / seconds_of(Ticks{all.ticks}), missed};
}

void print_pickups(Duration length) {
    print_row(
        "\n| Mode | Ticks waited | With pickups | Pulled back a minute | With pickups | Turns missed "
        "|\n|---|---|---|---|---|---|");
    for (const Mode mode : {Mode::arena, Mode::survival, Mode::tron}) {
        const LagCost off = lag_cost(mode, false, length);
        const LagCost on = lag_cost(mode, true, length);
        print_row(fmt::format("| {} | {:.2f}% | x{:.2f} | {:.1f} | x{:.2f} | {} |", name_of(mode), off.percent_waited,
                              on.percent_waited / off.percent_waited, off.pull_backs, on.pull_backs / off.pull_backs,
                              off.turns_missed + on.turns_missed));
    }
}

}  // namespace
}  // namespace snake

int main(int count, char** words) try {
    using namespace snake;
    RowFilter filter;
    std::uint64_t cups = 30;
    CLI::App app{"Measures a party's default cup, its bots, and pickups under lag."};
    app.add_option("TABLE", filter.words, "Only this one: cups, family, idler, bots or pickups");
    app.add_option("--cups", cups, "For each row of the first table; the others grow with it")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
    CLI11_PARSE(app, count, words);

    if (filter.keeps("cups")) print_cups(cups);
    if (filter.keeps("family")) {
        print_row(
            "\n| Guards | Points | Weakest over strongest | Cups won | The weakest wins a round in | And is idle for "
            "|\n|---|---|---|---|---|---|");
        for (const bool guards : {true, false}) print_family(cups, guards);
    }
    if (filter.keeps("idler")) print_idler(cups);
    if (filter.keeps("bots")) print_bots(5 * cups);
    if (filter.keeps("pickups")) print_pickups(std::chrono::minutes{5 * cups});
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
