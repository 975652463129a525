#include "shared/game/result.hpp"

#include <functional>
#include <map>

namespace snake {
namespace {

// The winning side comes first.
std::pair<bool, Rank> rank_of(const World& world, SeatId id) {
    const bool won = world.round.winner && side_of(world, *world.round.winner) == side_of(world, id);
    return {won, traits_of(world.setup.mode).rank(world, world.seats[id.value])};
}

std::string side_name(const auto& one) { return one.team ? std::string{team_name(*one.team)} : one.name; }

}  // namespace

std::vector<SeatId> ranking_of(const World& world) {
    std::vector<SeatId> ranking;
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        if (world.seats[id.value].taken) ranking.push_back(id);
    }
    std::ranges::sort(ranking, std::greater{}, [&](SeatId id) { return std::pair{rank_of(world, id), -id.value}; });
    return ranking;
}

std::size_t place_of(const World& world, SeatId id) {
    const auto is_ahead = [&](SeatId other) { return rank_of(world, other) > rank_of(world, id); };
    return 1 + static_cast<std::size_t>(std::ranges::count_if(ranking_of(world), is_ahead));
}

RoundResult result_of(const World& world) {
    RoundResult result{world.round.began_at, !world.round.winner};
    std::vector<Placing>& places = result.places;
    for (const SeatId id : ranking_of(world)) {
        const Seat& seat = world.seats[id.value];
        if (!seat.played) continue;
        const bool tied = !places.empty() && rank_of(world, places.back().seat) == rank_of(world, id);
        const auto place = tied ? places.back().place : static_cast<std::uint16_t>(places.size() + 1);
        const auto team = world.setup.teams > 0 ? std::optional{seat.team} : std::nullopt;
        places.push_back({id, seat.name, place, seat.score, seat.kills, team});
    }
    return result;
}

std::vector<std::uint32_t> sides_beaten(const RoundResult& result, Mode mode) {
    const std::vector<Placing>& places = result.places;
    const auto side_at = [&](std::size_t index) { return places[index].team ? *places[index].team : index; };

    // A side stands where its best does, or by its total. One whose players have all left is behind any other.
    std::map<std::size_t, std::pair<bool, std::int64_t>> worth;
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Placing& placing = places[index];
        const bool pooled = placing.team && traits_of(mode).ranked_by_score;
        const auto side = worth.try_emplace(side_at(index), !placing.left, pooled ? 0 : -placing.place).first;
        if (pooled && !placing.left) side->second.second += placing.score;
    }
    std::vector<std::uint32_t> beaten(places.size());
    for (std::size_t index = 0; index < places.size(); ++index) {
        const auto own = worth[side_at(index)];
        for (const auto& [side, other] : worth) beaten[index] += other < own ? 1U : 0U;
    }
    return beaten;
}

std::string winner_name(const RoundResult& result) {
    return result.winner() != nullptr ? side_name(*result.winner()) : "";
}

std::string names_of(std::span<const Champion> champions) {
    std::string names;
    for (const Champion& champion : champions) names += (names.empty() ? "" : " and ") + side_name(champion);
    return names;
}

}  // namespace snake
