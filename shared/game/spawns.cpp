// Who gets a new snake, and where it is safe to put one.
#include <cstdlib>

#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

constexpr int start_length = 5;
constexpr int clear_ahead = 8;
constexpr int head_distance = 6;
constexpr int start_span = start_length + clear_ahead;
constexpr int tries_per_seat = 32;
constexpr int tries_per_tick = 512;  // a crowd of new snakes spreads over a few ticks instead of stalling one
constexpr Pace endless_pace{.interval = 4, .tron = true};
constexpr Ticks strict_grace = std::chrono::seconds{5};
constexpr Ticks usual_grace = std::chrono::seconds{30};

struct Start {
    Cell head;
    Direction heading;
};

bool wants_snake(TickBuilder& builder, SeatId id) {
    const World& world = *builder.world;
    const Seat& seat = world.seats[id.value];
    if (seat.away || seat.resting() || builder.plan(id).leaving) return false;
    if (builder.traits().drop_in) return !seat.played || builder.tick - seat.died_at >= world.setup.respawn_delay;
    return !seat.played && seat.joined_at <= world.round.began_at &&
           builder.tick - world.round.began_at <= countdown_length;
}

// Calls `visit` from the tail to the last of the cells ahead.
void along_start(const Board& board, Start start, auto&& visit) {
    Cell cell = start.head;
    for (int back = 1; back < start_length; ++back) cell = board.neighbour(cell, opposite(start.heading));
    for (int count = 0; count < start_span; ++count, cell = board.neighbour(cell, start.heading)) visit(cell);
}

bool has_head(const TickBuilder& builder, Cell cell) {
    const Tile tile = builder.board().at(cell);
    return builder.mark_at(cell).head || (tile.thing == Thing::snake && builder.snake({tile.owner}).head == cell);
}

bool head_nearby(const TickBuilder& builder, Cell centre) {
    const Board& board = builder.board();
    for (int dy = -head_distance; dy <= head_distance; ++dy) {
        const int y = (centre.y + dy + board.height()) % board.height();
        const int reach = head_distance - std::abs(dy);
        for (int dx = -reach; dx <= reach; ++dx) {
            if (has_head(builder, cell_at((centre.x + dx + board.width()) % board.width(), y))) return true;
        }
    }
    return false;
}

bool is_safe(const TickBuilder& builder, Start start) {
    bool clear = builder.board().inside_wall(start.head);
    if (!clear) return false;
    along_start(builder.board(), start,
                [&](Cell cell) { clear = clear && builder.board().inside_wall(cell) && builder.free(cell); });
    return clear && !head_nearby(builder, start.head);
}

Start random_start(const Board& board, Rng& rng) {
    const int x = Board::inset + rng.below(board.inner_width());
    const int y = Board::inset + rng.below(board.inner_height());
    return {cell_at(x, y), all_directions[static_cast<std::size_t>(rng.below(4))]};
}

// The middle of slot `index` in a grid of `count` slots. Rows face opposite ways, which keeps their heads apart.
Start even_start(const Board& board, int index, int count) {
    int columns = 1;
    const auto rows_for = [&](int across) { return (count + across - 1) / across; };
    while (columns < count && board.inner_width() / (columns + 1) >= start_span &&
           board.inner_width() / columns > 3 * board.inner_height() / rows_for(columns)) {
        ++columns;
    }
    const int row = index / columns;
    const int x = Board::inset + (((2 * (index % columns)) + 1) * board.inner_width() / (2 * columns));
    const int y = Board::inset + (((2 * row) + 1) * board.inner_height() / (2 * rows_for(columns)));
    const int behind_middle = (start_span / 2) - (start_length - 1);
    if (row % 2 == 0) return {cell_at(x - behind_middle, y), Direction::right};
    return {cell_at(x + behind_middle, y), Direction::left};
}

void spawn(TickBuilder& builder, SeatId id, Start start) {
    along_start(builder.board(), start, [&](Cell cell) { builder.mark(cell).reserved = true; });
    builder.mark(start.head).head = true;
    const ModeTraits& traits = builder.traits();
    builder.delta.events.emplace_back(event::Spawned{
        id, start.head, start.heading, start_length, traits.endless_tails ? endless_pace : pace_for(0, false),
        countdown_length, traits.strict_suspension ? strict_grace : usual_grace});
    builder.plan(id).spawns = true;
    ++builder.snakes;
}

void for_each_waiting_seat(TickBuilder& builder, auto&& visit) {
    for (const SeatId id : builder.snakeless) {
        if (wants_snake(builder, id) && !builder.plan(id).spawns) visit(id);
    }
}

}  // namespace

void spawn_evenly(TickBuilder& builder) {
    int count = 0;
    for_each_waiting_seat(builder, [&](SeatId /*id*/) { ++count; });
    if (count == 0) return;
    int slot = builder.rng->below(count);  // so that no seat keeps the same corner
    for_each_waiting_seat(builder, [&](SeatId id) {
        const Start start = even_start(builder.board(), slot++ % count, count);
        if (is_safe(builder, start)) spawn(builder, id, start);
    });
}

void spawn_anywhere(TickBuilder& builder) {
    int budget = tries_per_tick;
    for_each_waiting_seat(builder, [&](SeatId id) {
        Rng rng = builder.rng->fork();
        for (int tries = 0; tries < tries_per_seat && budget > 0; ++tries, --budget) {
            const Start start = random_start(builder.board(), rng);
            if (is_safe(builder, start)) return spawn(builder, id, start);
        }
    });
}

}  // namespace snake
