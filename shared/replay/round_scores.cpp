#include "shared/replay/round_scores.hpp"

#include <utility>

namespace snake {

void RoundScores::identify(SeatId seat, const PublicKey& identity) {
    if (seat.value >= places_.size()) throw InvalidState{"an identity has no seat"};
    places_[seat.value].standing.identity = identity;
}

std::vector<Standing> RoundScores::follow(const Delta& delta, const World& world) {
    std::vector<Standing> leavers;
    for (const Event& event : delta.events) {
        const auto* departure = std::get_if<event::Left>(&event);
        if (departure == nullptr) continue;
        Place place = std::exchange(places_[departure->seat.value], {});
        if (!place.played) continue;
        place.standing.left = true;
        if (place.standing.score >= best_leaver_.score) best_leaver_ = place.standing;
        leavers.push_back(std::move(place.standing));
    }
    for (std::size_t index = 0; index < places_.size(); ++index) {
        const Seat& seat = world.seats[index];
        Place& place = places_[index];
        place.standing.score = seat.score;
        place.standing.name = seat.name;
        if (place.standing.identity && seat.score > 0) person_scored_ = true;
        if (!seat.played || place.played) continue;
        place.played = true;
        ++players_;
    }
    length_ = world.tick - world.round.began_at;
    finished_ = world.round.phase == Phase::results;
    if (world.round.winner) places_[world.round.winner->value].standing.won = true;
    return leavers;
}

void RoundScores::set_places(const RoundResult& result) {
    for (const Placing& placing : result.places) {
        if (!placing.left) places_[placing.seat.value].standing.place = placing.place;
    }
}

std::vector<Standing> RoundScores::seated() const {
    std::vector<Standing> standings;
    for (const Place& place : places_) {
        if (place.played) standings.push_back(place.standing);
    }
    return standings;
}

record::Footer RoundScores::footer() const {
    std::vector<Standing> standings = seated();
    standings.push_back(best_leaver_);
    const Standing leader =
        std::ranges::max(standings, {}, [](const Standing& one) { return std::pair{one.won, one.score}; });
    return {length_, finished_, players_, leader.name, leader.score};
}

}  // namespace snake
