#include "server/core/feats.hpp"

#include "shared/base/overloaded.hpp"

namespace snake {

void FeatCount::follow(const Delta& delta, const World& world) {
    seats_.resize(world.seats.size());
    const auto at = [&](SeatId id) -> Tally& { return seats_[id.value]; };
    for (const Turn& turn : delta.turns) ++at(turn.seat).feats.turns;
    const Overloaded count{[&](const event::RoundBegan& /*round*/) { std::ranges::fill(seats_, Tally{}); },
                           [&](const event::Left& departure) { at(departure.seat) = {}; },
                           [&](const event::Spawned& birth) { at(birth.seat).spawned_at = world.tick; },
                           [&](const event::PickupTaken& pickup) { ++at(pickup.seat).feats.pickups; },
                           [&](const event::Died& death) {
                               Tally& tally = at(death.seat);
                               ++tally.feats.deaths;
                               tally.feats.alive += world.tick - tally.spawned_at;
                           },
                           [&](const event::Ate& meal) {
                               Feats& feats = at(meal.seat).feats;
                               ++feats.meals;
                               if (const Snake* snake = world.snake_of(meal.seat))
                                   feats.longest = std::max(feats.longest, snake->length);
                           },
                           [](const auto& /*other*/) {}};
    for (const Event& event : delta.events) std::visit(count, event);
}

void FeatCount::add_to(Feats& total, SeatId id, const World& world) const {
    const auto& [feats, spawned_at] = seats_[id.value];
    total.kills += world.seats[id.value].kills;
    total.best_score = std::max(total.best_score, world.seats[id.value].score);
    total.deaths += feats.deaths;
    total.meals += feats.meals;
    total.pickups += feats.pickups;
    total.turns += feats.turns;
    total.longest = std::max(total.longest, feats.longest);
    total.alive += feats.alive + (world.snake_of(id) != nullptr ? world.tick - spawned_at : Ticks{0});
}

}  // namespace snake
