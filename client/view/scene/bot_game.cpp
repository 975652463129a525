#include "client/view/scene/bot_game.hpp"

namespace snake::view {

BotGame::BotGame(const Setup& setup, std::uint64_t seed) : interpolator_{World{complete(setup)}}, rng_{seed} {
    for (SeatId seat; seat.value < setup.seats; ++seat.value) {
        commands_.emplace_back(command::Join{seat, "bot " + std::to_string(seat.value + 1), true});
    }
    for (Ticks skipped{}; skipped < countdown_length; ++skipped) tick();
}

Frame& BotGame::advance(Duration elapsed) {
    for (int due = clock_.add(elapsed); due > 0; --due) tick();
    return interpolator_.frame(static_cast<float>(clock_.fraction()));
}

void BotGame::tick() {
    const World& world = interpolator_.world();
    for (SeatId seat; seat.value < world.setup.seats; ++seat.value) {
        if (world.seats[seat.value].resting()) commands_.emplace_back(command::Wake{seat});
        const Snake* snake = world.snake_of(seat);
        if (snake == nullptr || !is_due(*snake, next(world.tick))) continue;
        commands_.emplace_back(Turn{seat, bot_.choose(world, seat, *snake, Strength::normal, rng_)});
    }
    interpolator_.play(rules_.decide(world, commands_, rng_));
    commands_.clear();
}

}  // namespace snake::view
