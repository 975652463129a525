#include "client/bot/opening.hpp"

#include "shared/game/rng.hpp"

namespace snake {
namespace {

constexpr std::size_t safe_room = 24;  // more than a snake can wall in during its opening

bool beside_rival_head(const World& world, const Snake& snake, Cell cell) {
    return std::ranges::any_of(all_directions, [&](Direction side) {
        const Cell beside = world.board.neighbour(cell, side);
        const Tile tile = world.board.at(beside);
        return tile.thing == Thing::snake && beside != snake.head && world.snake_of({tile.owner})->head == beside;
    });
}

// The cells that can be reached from `start` without passing a rival's head, up to `safe_room`.
std::size_t safe_room_from(const World& world, const Snake& snake, Cell start) {
    std::vector<Cell> reached;
    reached.reserve(safe_room + all_directions.size());
    const auto reach = [&](Cell cell) {
        if (!world.board.at(cell).solid() && std::ranges::find(reached, cell) == reached.end() &&
            !beside_rival_head(world, snake, cell))
            reached.push_back(cell);
    };
    reach(start);
    for (std::size_t index = 0; index < reached.size() && reached.size() < safe_room; ++index) {
        for (const Direction side : all_directions) reach(world.board.neighbour(reached[index], side));
    }
    return std::min(reached.size(), safe_room);
}

}  // namespace

Direction opening_move(const World& world, const Snake& snake, std::uint64_t seed) {
    Rng rng{seed ^ scramble((world.board.index(snake.head) * opening_steps.value) + snake.steps.value)};
    std::array moves{snake.heading, clockwise(snake.heading), anticlockwise(snake.heading)};
    std::ranges::rotate(moves, moves.begin() + rng.below(3));
    return std::ranges::max(moves, {}, [&](Direction move) {
        const Cell cell = world.board.neighbour(snake.head, move);
        return std::pair{safe_room_from(world, snake, cell), !world.board.at(cell).solid()};
    });
}

}  // namespace snake
