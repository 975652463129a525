#include "shared/game/alleys.hpp"

#include <algorithm>

namespace snake {
namespace {

bool is_floor(const Board& board, Cell cell) { return board.at(cell).ground != Ground::wall; }

// True if the cell, the one ahead and the two beside them make a square of floor, round which a snake can turn.
bool widens(const Board& board, Cell cell, Direction way) {
    return std::ranges::any_of(std::array{clockwise(way), anticlockwise(way)}, [&](Direction side) {
        const Cell beside = board.neighbour(cell, side);
        return is_floor(board, beside) && is_floor(board, board.neighbour(beside, way));
    });
}

}  // namespace

// A depth-first search that needs no marks: an alley is a tree, and a loop uses up the work.
bool leads_into_blind_alley(const Board& board, Cell from, Direction way, std::size_t& work) {
    const Cell cell = board.neighbour(from, way);
    if (!is_floor(board, cell)) return true;
    if (work == 0 || widens(board, from, way)) return false;
    --work;
    return std::ranges::all_of(ways_on(way),
                               [&](Direction onward) { return leads_into_blind_alley(board, cell, onward, work); });
}

bool in_blind_alley(const Board& board, Cell cell) {
    const auto is_way_out = [&](Direction way) {
        std::size_t work = longest_alley;
        return !leads_into_blind_alley(board, cell, way, work);
    };
    return std::ranges::count_if(all_directions, is_way_out) < 2;
}

}  // namespace snake
