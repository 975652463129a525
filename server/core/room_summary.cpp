#include "server/core/room_summary.hpp"

#include <span>

#include <fmt/format.h>

namespace snake {
namespace {

// The leaders of a cup by their points, or of another match by their wins.
std::string leaders_in_words(const RoomState& state) {
    constexpr std::size_t most_named = 4;
    std::vector<std::pair<std::string, std::uint32_t>> sides;
    const std::vector<std::uint32_t>& teams = state.cup ? state.cup->team_points : state.team_wins;
    sides.reserve(teams.size() + state.tally.size());
    for (std::size_t team = 0; team < teams.size(); ++team) sides.emplace_back(team_name(team), teams[team]);
    for (const TallyRow& row : state.tally) {
        if (teams.empty()) sides.emplace_back(row.name, state.cup ? row.points : row.wins);
    }
    std::erase_if(sides, [](const auto& side) { return side.second == 0; });
    std::ranges::sort(sides, {}, [](const auto& side) { return std::pair{-std::int64_t{side.second}, side.first}; });
    const char* heading = state.cup ? " Points:" : " Wins:";
    std::string words;
    for (const auto& [name, count] : std::span{sides}.first(std::min(sides.size(), most_named)))
        words += fmt::format("{} {} {}", words.empty() ? heading : ",", name, count);
    return words.empty() ? words : words + ".";
}

std::string goal_of(const RoomState& state) {
    if (!state.cup) return state.wins_needed > 0 ? "First to " + count_of(state.wins_needed, "win") + "." : "";
    const std::string rounds = count_of(static_cast<int>(state.cup->rounds.size()), "round");
    if (state.waiting || state.cup->played == 0)
        return "A cup of " + rounds + ", with a point for each rival you beat.";
    return fmt::format("The cup, after {} of {}.", state.cup->played, rounds);
}

}  // namespace

std::string summary_of(const RoomState& state) {
    const std::string goal = goal_of(state);
    if (!state.match_winner.empty())
        return state.match_winner + (state.cup ? " wins the cup." : " wins the match.") + leaders_in_words(state);
    if (!state.waiting) return goal.empty() ? goal : goal + leaders_in_words(state);
    if (!state.party) return "Waiting until " + count_of(state.min_players, "player") + " are here.";
    const PartyOptions& options = state.party->options;
    const std::string next =
        options.mixed ? "a new mode each round"
                      : std::string{name_of(options.mode)} + (options.map.empty() ? "" : " on " + options.map);
    return fmt::format("This is a party's lobby. Next: {}. {}", next, goal);
}

}  // namespace snake
