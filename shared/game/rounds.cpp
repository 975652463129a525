// When a round ends and who wins it, and the board that the next one begins with.
#include <cstdlib>

#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

constexpr int daily_wall_count = 6;
constexpr int daily_wall_tries = 200;

// Straight walls that touch neither each other nor the ring, even at a corner, cannot cut any cell off.
// They also keep clear of the middle row, where the snake starts.
std::vector<Cell> daily_walls(const Board& board, Rng rng) {
    std::vector<Cell> walls;
    const auto suits = [&](Cell cell) {
        const auto touches = [&](Cell wall) {
            return std::abs(wall.x - cell.x) <= 2 && std::abs(wall.y - cell.y) <= 2;
        };
        return board.inside_wall(cell_at(cell.x + 2, cell.y + 2)) && std::abs(cell.y - (board.height() / 2)) > 1 &&
               std::ranges::none_of(walls, touches);
    };
    for (int built = 0, tries = 0; built < daily_wall_count && tries < daily_wall_tries; ++tries) {
        const int x = rng.between(Board::inset + 2, board.width() - 1);
        const int y = rng.between(Board::inset + 2, board.height() - 1);
        const bool across = rng.chance(50);
        std::vector<Cell> wall;
        for (int along = rng.between(3, 6); along > 0; --along) {
            wall.push_back(across ? cell_at(x + along - 1, y) : cell_at(x, y + along - 1));
        }
        if (!std::ranges::all_of(wall, suits)) continue;
        walls.insert(walls.end(), wall.begin(), wall.end());
        ++built;
    }
    return walls;
}

bool is_over(const World& world) {
    if (round_time_left(world) == Ticks{0}) return true;
    const ModeTraits& traits = traits_of(world.setup.mode);
    if (traits.drop_in) return false;
    if (world.round.spawns == 0) return world.tick - world.round.began_at >= countdown_length;  // nobody came
    if (traits.dated && world.board.passable_inside() == 0) return true;
    int alive = 0;
    for_each_snake(world, [&](SeatId /*id*/, const Snake& /*snake*/) { ++alive; });
    return alive <= (world.round.spawns > 1 ? 1 : 0);
}

// The seat with strictly the highest rank. A rank of 0 never wins.
std::optional<SeatId> winner_of(const World& world) {
    const bool by_score = traits_of(world.setup.mode).ranked_by_score;
    std::optional<SeatId> winner;
    std::uint32_t best = 0;
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        const Snake* snake = world.snake_of(id);
        const std::uint32_t length = snake != nullptr && snake->state != SnakeState::suspended ? snake->length : 0;
        const std::uint32_t rank = by_score ? world.seats[id.value].score : length;
        if (rank == best) winner.reset();
        if (rank > best) winner = id;
        best = std::max(best, rank);
    }
    return winner;
}

}  // namespace

event::RoundBegan begin_round(const World& world, Rng& rng) {
    if (!traits_of(world.setup.mode).dated) return {};
    return {daily_walls(world.board, rng.fork())};
}

std::optional<event::RoundEnded> end_round(const World& world) {
    if (world.round.phase == Phase::results || !is_over(world)) return std::nullopt;
    return event::RoundEnded{winner_of(world), results_length};
}

}  // namespace snake
