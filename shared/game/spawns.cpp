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

bool wants_snake(Draft& draft, SeatId id) {
    const World& world = *draft.world;
    const Seat& seat = world.seats[id.value];
    if (seat.away || seat.resting() || draft.plan(id).leaving) return false;
    if (draft.traits().drop_in) return !seat.played || draft.tick - seat.died_at >= world.setup.respawn_delay;
    return !seat.played && seat.joined_at <= world.round.began_at &&
           draft.tick - world.round.began_at <= countdown_length;
}

// Calls `visit` from the tail to the last of the cells ahead.
void along_start(const Board& board, Start start, auto&& visit) {
    Cell cell = start.head;
    for (int back = 1; back < start_length; ++back) cell = board.neighbour(cell, opposite(start.heading));
    for (int count = 0; count < start_span; ++count, cell = board.neighbour(cell, start.heading)) visit(cell);
}

bool has_head(const Draft& draft, Cell cell) {
    const Tile tile = draft.board().at(cell);
    return draft.mark_at(cell).head || (tile.thing == Thing::snake && draft.snake({tile.owner}).head == cell);
}

bool head_nearby(const Draft& draft, Cell centre) {
    const Board& board = draft.board();
    for (int dy = -head_distance; dy <= head_distance; ++dy) {
        const int y = (centre.y + dy + board.height()) % board.height();
        const int reach = head_distance - std::abs(dy);
        for (int dx = -reach; dx <= reach; ++dx) {
            if (has_head(draft, cell_at((centre.x + dx + board.width()) % board.width(), y))) return true;
        }
    }
    return false;
}

bool is_safe(const Draft& draft, Start start) {
    bool clear = draft.board().inside_wall(start.head);
    if (!clear) return false;
    along_start(draft.board(), start,
                [&](Cell cell) { clear = clear && draft.board().inside_wall(cell) && draft.free(cell); });
    return clear && !head_nearby(draft, start.head);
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

void spawn(Draft& draft, SeatId id, Start start) {
    along_start(draft.board(), start, [&](Cell cell) { draft.mark(cell).reserved = true; });
    draft.mark(start.head).head = true;
    const ModeTraits& traits = draft.traits();
    draft.delta.events.emplace_back(event::Spawned{
        id, start.head, start.heading, start_length, traits.endless_tails ? endless_pace : pace_for(0, false),
        countdown_length, traits.strict_suspension ? strict_grace : usual_grace});
    draft.plan(id).spawns = true;
    ++draft.snakes;
}

void for_each_waiting_seat(Draft& draft, auto&& visit) {
    for (const SeatId id : draft.snakeless) {
        if (wants_snake(draft, id) && !draft.plan(id).spawns) visit(id);
    }
}

}  // namespace

void spawn_evenly(Draft& draft) {
    int count = 0;
    for_each_waiting_seat(draft, [&](SeatId /*id*/) { ++count; });
    if (count == 0) return;
    int slot = draft.rng->below(count);  // so that no seat keeps the same corner
    for_each_waiting_seat(draft, [&](SeatId id) {
        const Start start = even_start(draft.board(), slot++ % count, count);
        if (is_safe(draft, start)) spawn(draft, id, start);
    });
}

void spawn_anywhere(Draft& draft) {
    int budget = tries_per_tick;
    for_each_waiting_seat(draft, [&](SeatId id) {
        Rng rng = draft.rng->fork();
        for (int tries = 0; tries < tries_per_seat && budget > 0; ++tries, --budget) {
            const Start start = random_start(draft.board(), rng);
            if (is_safe(draft, start)) return spawn(draft, id, start);
        }
    });
}

}  // namespace snake
