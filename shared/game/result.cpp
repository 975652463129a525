#include "shared/game/result.hpp"

#include <functional>
#include <tuple>

namespace snake {
namespace {

// The winning side comes first. Then the score decides, or in survival the order of death and the living's length.
std::tuple<bool, bool, std::uint32_t> rank_of(const World& world, SeatId id) {
    const Seat& seat = world.seats[id.value];
    const ModeTraits& traits = traits_of(world.setup.mode);
    const bool won = world.round.winner && side_of(world, *world.round.winner) == side_of(world, id);
    if (seat.snake && outlasted_tron(world, *seat.snake)) return {won, true, 0};
    if (traits.ranked_by_score || traits.endless_tails) return {won, false, seat.score};
    return {won, seat.snake.has_value(), seat.snake ? seat.snake->length : seat.died_at.value};
}

}  // namespace

void KillCount::follow(const Delta& delta, const World& world) {
    kills_.resize(world.seats.size());
    for (const Event& event : delta.events) {
        if (std::holds_alternative<event::RoundBegan>(event)) std::ranges::fill(kills_, 0);
        if (const auto* departure = std::get_if<event::Left>(&event)) kills_[departure->seat.value] = 0;
        const auto* death = std::get_if<event::Died>(&event);
        if (death != nullptr && death->other && side_of(world, *death->other) != side_of(world, death->seat))
            ++kills_[death->other->value];
    }
}

RoundResult result_of(const World& world, const KillCount& kills) {
    const bool teams = world.setup.teams > 0;
    RoundResult result{world.round.began_at};
    if (const std::optional<SeatId> winner = world.round.winner) {
        const Seat& seat = world.seats[winner->value];
        result.winner = teams ? team_name(seat.team) : std::string_view{seat.name};
    }
    std::vector<Placing>& places = result.places;
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        const Seat& seat = world.seats[id.value];
        if (!seat.played) continue;
        places.push_back({.seat = id, .name = seat.name, .score = seat.score, .kills = kills.of(id)});
        if (teams) places.back().team = seat.team;
    }
    const auto rank = [&](const Placing& placing) { return rank_of(world, placing.seat); };
    std::ranges::sort(places, std::greater{},
                      [&](const Placing& one) { return std::pair{rank(one), -one.seat.value}; });
    for (std::size_t index = 0; index < places.size(); ++index) {
        const bool tied = index > 0 && rank(places[index]) == rank(places[index - 1]);
        places[index].place = tied ? places[index - 1].place : static_cast<std::uint16_t>(index + 1);
    }
    return result;
}

}  // namespace snake
