#include "client/bot/match_report.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace snake {
namespace {

// Wilson's score interval at 95%, which stays sound for few games and for shares near 0 or 1.
std::pair<double, double> share_interval(std::uint64_t wins, int games) {
    if (games == 0) return {0, 1};
    constexpr double z = 1.96;
    const auto won = static_cast<double>(wins);
    const double middle = won + (z * z / 2);
    const double spread = z * std::sqrt((won * (games - won) / games) + (z * z / 4));
    const double whole = games + (z * z);
    return {std::max(0.0, (middle - spread) / whole), std::min(1.0, (middle + spread) / whole)};
}

}  // namespace

std::string table_text(const MatchTable& table) {
    constexpr std::string_view layout = "{:{}}  {:>6}  {:>6}  {:>14}  {:>6}  {:>9}  {:>6}\n";
    std::size_t width = std::string_view{"Player"}.size();
    for (const MatchTable::Row& row : table.rows) width = std::max(width, count_characters(row.name));
    const auto percent = [](double share) { return fmt::format("{:.1f}%", 100 * share); };

    std::string text =
        fmt::format(layout, "Player", width, "Wins", "Share", "95% interval", "Points", "Time-outs", "Errors");
    for (const MatchTable::Row& row : table.rows) {
        const auto [low, high] = share_interval(row.wins, table.games);
        text += fmt::format(layout, row.name, width, row.wins,
                            percent(static_cast<double>(row.wins) / std::max(1, table.games)),
                            percent(low) + " - " + percent(high), row.points, row.timeouts, row.errors);
    }
    return text +
           fmt::format("{}, {}, seed {}\n", count_of(table.games, "game"), count_of(table.draws, "draw"), table.seed);
}

std::string table_json(const MatchTable& table) {
    nlohmann::ordered_json players = nlohmann::ordered_json::array();
    for (const auto& [name, wins, points, timeouts, errors] : table.rows)
        players.push_back(
            {{"name", name}, {"wins", wins}, {"points", points}, {"timeouts", timeouts}, {"errors", errors}});
    const nlohmann::ordered_json whole{{"games", table.games},
                                       {"draws", table.draws},
                                       {"ticks", table.ticks},
                                       {"seed", table.seed},
                                       {"players", players}};
    return whole.dump() + '\n';
}

}  // namespace snake
