#include "shared/game/danger.hpp"

namespace snake {
namespace {

// Null unless the cell holds another seat's snake.
const Snake* rival_in(const World& world, SeatId seat, Cell cell) {
    const Tile tile = world.board.at(cell);
    return tile.thing == Thing::snake && tile.owner != seat.value ? world.snake_of({tile.owner}) : nullptr;
}

// About when the rival's head came next to this cell of its body.
Tick approached_at(const World& world, const Snake& rival, Cell cell) {
    constexpr int longest_walk = 16;  // further back is long enough ago for any player
    if (rival.steps == Step{}) return rival.due_at - std::min(countdown_length, rival.due_at - Tick{});
    int steps = 1;
    for (; cell != rival.head && steps < longest_walk; ++steps)
        cell = world.board.neighbour(cell, world.board.at(cell).toward_head);
    return rival.stepped_at - std::min(Ticks{steps * rival.pace.interval}, rival.stepped_at - Tick{});
}

}  // namespace

bool rival_stays_in(const World& world, SeatId seat, Cell cell, Tick when) {
    const Snake* rival = rival_in(world, seat, cell);
    return rival != nullptr && !(cell == rival->tail && is_due(*rival, when) && cells_leaving(*rival, false) > 0);
}

std::optional<Tick> danger_since(const World& world, SeatId seat, Direction direction) {
    const Snake& snake = *world.snake_of(seat);
    const Cell cell = world.board.neighbour(snake.head, direction);
    if (rival_stays_in(world, seat, cell, next(world.tick)))
        return approached_at(world, *rival_in(world, seat, cell), cell);
    if (world.board.at(cell).ground == Ground::wall) return std::nullopt;

    for (const Direction side : all_directions) {
        const Cell beside = world.board.neighbour(cell, side);
        const Snake* rival = rival_in(world, seat, beside);
        if (rival == nullptr || rival->head != beside || rival->state != SnakeState::moving) continue;
        const bool head_on = side == direction && rival->heading == opposite(direction);
        const bool contests = is_due(*rival, next(world.tick)) && rival->length >= snake.length;
        if (head_on || contests) return rival->stepped_at;
    }
    return std::nullopt;
}

}  // namespace snake
