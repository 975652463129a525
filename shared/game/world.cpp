#include "shared/game/world.hpp"

#include "shared/game/rng.hpp"

namespace snake {
namespace {

Setup within_limits(const Setup& setup) {
    const auto fits = [](int side) { return side >= min_side && side <= max_side; };
    if (!fits(setup.width) || !fits(setup.height)) throw InvalidState{"the board's size is outside the limits"};
    if (setup.seats < 1 || setup.seats > max_seats) throw InvalidState{"the number of seats is outside the limits"};
    if (setup.teams == 1 || setup.teams > max_teams) throw InvalidState{"the number of teams is outside the limits"};
    return setup;
}

// An archive that hashes what it is given, so that no field that is serialised can be left out of the hash.
class Hasher {
public:
    explicit Hasher(std::uint64_t start) : hash_{start} {}

    void operator()(const auto&... values) { (add(values), ...); }
    [[nodiscard]] std::uint64_t result() const { return hash_; }

private:
    template <class T>
    void add(const T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            hash_ = Rng{hash_ ^ static_cast<std::uint64_t>(value)}.next();
        } else if constexpr (requires { value.save(*this); }) {
            value.save(*this);
        } else {
            const_cast<T&>(value).serialize(*this);  // as cereal does: `serialize` only reads for an output archive
        }
    }
    void add(char letter) { add(static_cast<unsigned char>(letter)); }
    void add(Ticks ticks) { add(ticks.count()); }

    template <class T>
    void add(const std::optional<T>& value) {
        add(value.has_value());
        if (value) add(*value);
    }

    template <std::size_t Limit, class Container>
    void add(const Capped<Limit, Container>& list) {
        add(list.items->size());
        for (const auto& item : *list.items) add(item);
    }

    std::uint64_t hash_;
};

}  // namespace

World::World(const Setup& chosen) : setup{within_limits(chosen)}, board{setup.width, setup.height}, seats(setup.seats) {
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

bool outlasted_tron(const World& world, const Snake& snake) {
    const Ticks length = world.setup.round_length;
    if (!traits_of(world.setup.mode).endless_tails || length == Ticks{0} || is_stopped(snake)) return false;
    return snake.due_at > world.round.began_at + length;  // unlike the world's tick, this stands still in the results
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
           capped<max_seats>(world.portals));
    if (world.setup.teams > 0) {
        hasher(world.setup.teams);
        for (const Seat& seat : world.seats) hasher(seat.team);
    }
    if (world.setup.pickups) {
        hasher(capped<max_pickups>(world.pickups));
        for_each_snake(world, [&](SeatId /*id*/, const Snake& snake) { hasher(capped<max_effects>(snake.effects)); });
    }
    return hasher.result();
}

}  // namespace snake
