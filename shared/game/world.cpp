#include "shared/game/world.hpp"

#include "shared/game/hasher.hpp"

namespace snake {
namespace {

Setup within_limits(const Setup& setup) {
    const auto fits = [&](int side) { return side >= min_match_side && side <= traits_of(setup.mode).longest_side; };
    if (!fits(setup.width) || !fits(setup.height)) throw InvalidState{"the board's size is outside the limits"};
    if (setup.seats < 1 || setup.seats > max_seats) throw InvalidState{"the number of seats is outside the limits"};
    if (setup.teams == 1 || setup.teams > max_teams) throw InvalidState{"the number of teams is outside the limits"};
    return setup;
}

}  // namespace

World::World(const Setup& chosen)
    : setup{within_limits(chosen)},
      board{setup.width, setup.height},
      seats(setup.seats),
      floor{traits_of(setup.mode).paints ? board.area() : 0} {
    // More than the rules ever put down, so that no tick has to grow these.
    food.reserve(max_food / max_seats * seats.size());
    bugs.reserve(seats.size());
    portals.reserve(seats.size());
}

std::optional<Ticks> round_time_left(const World& world) {
    if (world.setup.round_length == Ticks{0}) return std::nullopt;
    if (world.round.phase == Phase::results) return Ticks{0};
    return std::max(Ticks{0}, world.setup.round_length - (world.tick - world.round.began_at));
}

std::optional<Ticks> hunger_left(const World& world, const Snake& snake) {
    if (world.setup.hunger == Ticks{0}) return std::nullopt;
    switch (snake.state) {
        case SnakeState::starting: return snake.starves_at - snake.due_at;
        case SnakeState::suspended: return snake.starves_at - snake.stopped_at;
        case SnakeState::moving: break;
    }
    return std::max(Ticks{0}, snake.starves_at - world.tick);
}

std::uint64_t hash_of(const World& world) {
    Hasher hasher{world.board.hash()};  // which covers the food, the walls and the snakes' bodies
    hasher(world.setup, world.tick, world.round, capped<max_seats>(world.seats), capped<max_seats>(world.bugs),
           capped<max_seats>(world.portals), capped<max_pickups>(world.pickups), world.floor.hash(), world.hill,
           world.next_hill);
    return hasher.result();
}

}  // namespace snake
