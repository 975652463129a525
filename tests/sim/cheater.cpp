#include "tests/sim/cheater.hpp"

#include "shared/game/danger.hpp"

namespace snake {

Cheater::Cheater(Simulation& simulation, std::string name, Trick trick, std::uint64_t seed)
    : client_{simulation, {.name = std::move(name)}}, trick_{trick}, rng_{seed} {
    client_.each_tick = [this] { play(); };
}

void Cheater::play() {
    constexpr Ticks faked_delay{8};
    const World& world = client_.world();
    const SeatId seat = client_.seat();
    const Snake* snake = world.round.phase == Phase::playing ? world.snake_of(seat) : nullptr;
    const Tick old_tick = world.tick - std::min(faked_delay, world.tick - Tick{});
    const Tick ack_tick = trick_ == Trick::fake_delay ? old_tick : world.tick;
    if (world.seats[seat.value].resting()) client_.send(Request::wake);
    if (snake == nullptr) return client_.steer({}, ack_tick);

    TurnInput input{{world.seats[seat.value].life, snake->stops}, snake->steps};
    const bool suspended = snake->state == SnakeState::suspended;
    if (!suspended && !is_due(*snake, next(world.tick))) return client_.steer(input, ack_tick);

    const Step step = next(snake->steps);
    const Direction direction = bot_.choose(world, seat, *snake, Strength::normal, rng_);
    // In a trap it plays for time, but takes its step before standing still would forfeit the snake.
    const Ticks late = world.tick - snake->stepped_at;
    const bool countdown_ahead = trick_ == Trick::early_epoch || (trick_ == Trick::withhold && late > Ticks{12});
    const auto steps_late = (late + (countdown_ahead ? countdown_length : Ticks{0})).count() / interval_of(*snake);
    const std::optional<Trap> trap = trap_around(world, seat, 1);
    const bool danger = trap ? trap->room > steps_late + 1 : danger_since(world, seat, direction).has_value();
    const bool looking = client_.look && client_.look->epoch == input.epoch && client_.look->step == step;
    input.turns = {{step, direction}};
    input.settled = step;
    if (danger && (trick_ == Trick::withhold || (trick_ == Trick::deny_seeing && looking))) {
        input.settled = snake->steps;
        if (suspended) --input.epoch.stops;
    }
    if (danger && trick_ == Trick::early_epoch && !suspended) ++input.epoch.stops;
    client_.steer(input, danger && trick_ == Trick::deny_seeing ? old_tick : ack_tick,
                  looking ? std::optional{client_.look->tick} : std::nullopt);
}

Outcomes::Groups play_against_honest(Mode mode, Trick trick, int rounds, bool varied) {
    using namespace std::chrono_literals;
    const std::uint64_t each = mode == Mode::tron ? 2 : 4;
    Outcomes outcomes;
    outcomes.of["cheat"] = outcomes.of["honest"] = {.players = each};
    ServerSettings settings = one_room(mode);
    RoomSettings& room = settings.rooms.begin()->second;
    room.setup.round_length = Setup{}.round_length;
    room.setup.pickups = varied;
    if (varied) room.rotation = {{.mode = mode}, {.mode = mode, .map = *map_named(built_in_maps(), "plaza")}};

    Simulation sim{1, settings, &outcomes};
    std::deque<Cheater> scripts;
    for (std::uint64_t index = 0; index < each; ++index) {
        scripts.emplace_back(sim, "cheat " + std::to_string(index), trick, index);
        const std::string name = "honest " + std::to_string(index);
        if (trick == Trick::none) {
            sim.add({.conditions = {.delay = 2ms}, .join = {.name = name}, .witnessed = false});
        } else {
            scripts.emplace_back(sim, name, Trick::none, each + index);
        }
    }
    while (outcomes.rounds < rounds) sim.run_for(10s);
    return outcomes.of;
}

}  // namespace snake
