#include "shared/game/danger.hpp"

namespace snake {
namespace {

// About when the rival's head came next to this cell of its body.
Tick approached_at(const World& world, const Snake& rival, Cell cell) {
    constexpr int longest_walk = 16;  // further back is long enough ago for any player
    if (rival.steps == Step{}) return rival.due_at - std::min(countdown_length, rival.due_at - Tick{});
    int steps = 1;
    for (; cell != rival.head && steps < longest_walk; ++steps)
        cell = world.board.neighbour(cell, world.board.at(cell).toward_head);
    return rival.stepped_at - std::min(Ticks{steps * interval_of(rival)}, rival.stepped_at - Tick{});
}

// The cells that a flood fill has reached, in order, with a small hash table over them. It forgets a cell only for one
// that is 32 away, and counting that cell twice errs on the side of more room.
class Reached {
public:
    static constexpr std::uint8_t ample_room = 64;

    explicit Reached(Cell start) : cells_{start} {}

    void add(Cell cell) {
        std::uint8_t& index = indexes_[((cell.y % side) * side) + (cell.x % side)];
        if (cells_[index] == cell || ample()) return;
        index = count_++;
        cells_[index] = cell;
    }
    [[nodiscard]] bool ample() const { return count_ == ample_room; }
    [[nodiscard]] std::uint8_t count() const { return count_; }
    Cell operator[](std::size_t index) const { return cells_[index]; }

private:
    static constexpr std::size_t side = 32;

    std::array<Cell, ample_room> cells_;
    std::array<std::uint8_t, side * side> indexes_{};
    std::uint8_t count_ = 1;
};

struct Region {
    bool ample = false;
    std::optional<Trap> trap{};
};

// A flood fill from `start`, which is not counted. It passes through `own_cells_gone` cells of the snake's own tail.
Region region_around(const World& world, SeatId seat, Cell start, std::uint32_t own_cells_gone = 0) {
    const Snake& snake = *world.snake_of(seat);
    const auto is_gone = [&](Cell cell) {
        bool gone = false;
        walk_from_tail(world.board, snake,
                       std::min<std::uint32_t>({own_cells_gone, snake.length - 1, Reached::ample_room}),
                       [&](Cell tail) { gone = gone || tail == cell; });
        return gone;
    };
    Reached reached{start};
    std::optional<Trap> trap;
    for (std::size_t index = 0; index < reached.count(); ++index) {
        for (const Direction side : all_directions) {
            const Cell cell = world.board.neighbour(reached[index], side);
            const Tile tile = world.board.at(cell);
            const Snake* rival = rival_in(world, seat, cell);
            if (rival != nullptr && rival_stays_in(world, seat, cell, next(world.tick))) {
                const Tick closed_at = approached_at(world, *rival, cell);
                if (!trap || closed_at > trap->closed_at) trap = {0, {tile.owner}, closed_at};
            } else if (!tile.solid() || rival != nullptr || (tile.thing == Thing::snake && is_gone(cell))) {
                reached.add(cell);
            }
        }
        if (reached.ample()) return {.ample = true};
    }
    if (trap) trap->room = reached.count() - 1U;
    return {.trap = trap};
}

// Since when a rival has made `cell` a dead end, if the snake has a better way to go.
std::optional<Tick> dead_end_since(const World& world, SeatId seat, Cell cell) {
    const Board& board = world.board;
    for (const Direction way : all_directions) {
        // A way that joins `cell` round the corner leads to the same place. That spares most steps any search.
        const Cell other = board.neighbour(world.snake_of(seat)->head, way);
        if (other == cell || board.at(other).solid() || !board.at(board.neighbour(cell, way)).solid()) continue;
        const std::optional<Trap> trap = region_around(world, seat, cell).trap;
        if (!trap) break;
        if (region_around(world, seat, other).ample) return trap->closed_at;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Trap> trap_around(const World& world, SeatId seat, std::uint32_t steps) {
    const Snake& snake = *world.snake_of(seat);
    return region_around(world, seat, snake.head, steps * cells_leaving(snake, false)).trap;
}

bool rival_stays_in(const World& world, SeatId seat, Cell cell, Tick when) {
    const Snake* rival = rival_in(world, seat, cell);
    if (rival == nullptr) return false;
    const bool leaves = cell == rival->tail && is_due(*rival, when) && cells_leaving(*rival, false) > 0;
    return !leaves;
}

const Snake* head_in_the_way(const World& world, SeatId seat, Direction direction) {
    const Snake& snake = *world.snake_of(seat);
    const Cell cell = world.board.neighbour(snake.head, direction);
    for (const Direction side : all_directions) {
        const Snake* rival = rival_head_in(world, seat, world.board.neighbour(cell, side));
        if (rival == nullptr || rival->state != SnakeState::moving) continue;
        const bool head_on = side == direction && rival->heading == opposite(direction);
        const bool contests =
            is_due(*rival, next(world.tick)) && rival->heading == opposite(side) && rival->length >= snake.length;
        if (head_on || contests) return rival;
    }
    return nullptr;
}

std::optional<Tick> danger_since(const World& world, SeatId seat, Direction direction) {
    const Cell cell = world.board.neighbour(world.snake_of(seat)->head, direction);
    if (rival_stays_in(world, seat, cell, next(world.tick)))
        return approached_at(world, *rival_in(world, seat, cell), cell);
    if (world.board.at(cell).ground == Ground::wall) return std::nullopt;
    if (const Snake* rival = head_in_the_way(world, seat, direction)) return rival->stepped_at;
    return dead_end_since(world, seat, cell);
}

}  // namespace snake
