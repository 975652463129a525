#include "tests/game/bot_game.hpp"

#include "shared/game/apply.hpp"

namespace snake {

BotGame::BotGame(const Setup& setup, std::uint64_t seed, std::vector<Strength> strengths)
    : world{complete(setup)}, rng{seed}, strengths_{std::move(strengths)}, whims_{~seed} {}

BotGame::BotGame(const Setup& setup, std::uint64_t seed)
    : BotGame{setup, seed, std::vector(complete(setup).seats, Strength::normal)} {}

const Delta& BotGame::tick(std::span<const Command> extra) {
    commands.assign(extra.begin(), extra.end());
    if (whims_.chance(mischief_percent)) commands.push_back(random_command());
    for (SeatId id; id.value < static_cast<std::uint16_t>(strengths_.size()); ++id.value) {
        if (world.tick == Tick{}) commands.emplace_back(command::Join{id, "Player " + std::to_string(id.value)});
        if (world.seats[id.value].resting()) commands.emplace_back(command::Wake{id});
        const Snake* snake = world.snake_of(id);
        if (snake == nullptr || !is_due(*snake, next(world.tick))) continue;
        const Direction direction = bot_.choose(world, id, *snake, strengths_[id.value], whims_);
        if (direction != snake->heading) commands.emplace_back(Turn{id, direction});
    }
    const Delta& delta = rules_.decide(world, commands, rng, house);
    apply(world, delta);
    return delta;
}

Command BotGame::random_command() {
    const SeatId seat{static_cast<std::uint16_t>(whims_.below(world.setup.seats + 1))};
    const int roll = whims_.below(200);
    if (roll < 1) return command::Unpause{};
    if (roll < 3) return command::Leave{seat};
    if (roll < 7) return command::SetPresence{seat, true};
    if (roll < 27) return command::SetPresence{seat, false};
    if (roll < 47) return command::Join{seat, "Guest"};
    if (roll < 57) return command::Suspend{seat};
    if (roll < 97) return command::Resume{seat};
    if (roll < 170) return command::Wait{seat};
    return Turn{seat, all_directions[static_cast<std::size_t>(whims_.below(4))]};
}

}  // namespace snake
