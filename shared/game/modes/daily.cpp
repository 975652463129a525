// One life, alone, on a board that is the same for everyone on a day.
#include <cstdlib>

#include "shared/base/sentence.hpp"
#include "shared/game/modes/judging.hpp"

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

bool attempt_is_over(const World& world, const RulesTraits& rules) {
    return world.board.passable_inside() == 0 || one_side_is_left(world, rules);
}

}  // namespace

constinit const ModeTraits daily_mode{.name = "daily",
                                      .goal = N_("One life. Score all you can."),
                                      .ranked_by_score = true,
                                      .dated = true,
                                      .solo_side = 30,
                                      .fixed_round = std::chrono::minutes{20},
                                      .walls = daily_walls,
                                      .is_over = attempt_is_over};

}  // namespace snake
