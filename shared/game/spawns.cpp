// Who gets a new snake, and where it is safe to put one.
#include <algorithm>
#include <cstdlib>

#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

constexpr int start_length = 5;
constexpr int tries_per_seat = 32;
constexpr int tries_per_tick = 512;  // a crowd of new snakes spreads over a few ticks instead of stalling one
constexpr Ticks ticks_to_lose_a_cell{3};
constexpr Ticks strict_grace = std::chrono::seconds{5};
constexpr Ticks usual_grace = std::chrono::seconds{30};

// The space that a new snake gets. It shrinks where a board is too crowded for the usual.
struct Clearance {
    int ahead = 8;       // free cells
    int from_heads = 6;  // steps to the nearest other head
};

constexpr int start_span = start_length + Clearance{}.ahead;

struct Start {
    Cell head;
    Direction heading;
    Clearance clearance{};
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
    for (int count = 0; count < start_length + start.clearance.ahead;
         ++count, cell = board.neighbour(cell, start.heading))
        visit(cell);
}

bool has_head(const TickBuilder& builder, Cell cell) {
    const Tile tile = builder.board().at(cell);
    return builder.mark_at(cell).head || (tile.thing == Thing::snake && builder.snake({tile.owner}).head == cell);
}

bool is_safe(const TickBuilder& builder, Start start) {
    bool clear = builder.board().inside_wall(start.head);
    if (!clear) return false;
    along_start(builder.board(), start,
                [&](Cell cell) { clear = clear && builder.board().inside_wall(cell) && builder.free(cell); });
    return clear && !head_nearby(builder, start.head, start.clearance.from_heads) &&
           (start.clearance.ahead <= 1 || !builder.shuns(start.head));  // a maze has nothing but blind alleys
}

// It shrinks for as long as a seat has found no place.
Clearance clearance_for(const TickBuilder& builder, SeatId id) {
    if (!builder.rules.spawns_in_crowds) return {};
    const World& world = *builder.world;
    const Seat& seat = world.seats[id.value];
    const Tick due = std::max(
        {world.round.began_at, seat.joined_at, seat.played ? seat.died_at + world.setup.respawn_delay : Tick{}});
    const int lost = static_cast<int>(std::min<std::int64_t>((builder.tick - due) / ticks_to_lose_a_cell, start_span));
    return {std::max(1, Clearance{}.ahead - lost), std::max(1, Clearance{}.from_heads - lost)};
}

Start random_start(const Board& board, Rng& rng, Clearance clearance) {
    const int x = Board::inset + rng.below(board.inner_width());
    const int y = Board::inset + rng.below(board.inner_height());
    return {cell_at(x, y), all_directions[static_cast<std::size_t>(rng.below(4))], clearance};
}

int rows_for(int count, int columns) { return (count + columns - 1) / columns; }

// Slots about three times as wide as high, and never too narrow for the usual clearance.
int roomy_columns(const Board& board, int count) {
    int columns = 1;
    while (columns < count && board.inner_width() / (columns + 1) >= start_span &&
           board.inner_width() / columns > 3 * board.inner_height() / rows_for(count, columns)) {
        ++columns;
    }
    return columns;
}

// Narrower slots where the rows would not fit, or would touch while a column can be spared.
int fitting_columns(const Board& board, int count) {
    int columns = roomy_columns(board, count);
    const auto wants_another = [&] {
        const int ahead = (board.inner_width() / (columns + 1)) - start_length;
        const int rows = rows_for(count, columns);
        return (rows > board.inner_height() && ahead >= 1) || (2 * rows > board.inner_height() && ahead >= 4);
    };
    while (wants_another()) ++columns;
    return columns;
}

// The middle of slot `index` in a grid of `count` slots. Rows face opposite ways, which keeps their heads apart.
Start even_start(const TickBuilder& builder, int index, int count) {
    const Board& board = builder.board();
    const int columns = builder.rules.even_starts ? fitting_columns(board, count) : roomy_columns(board, count);
    const int row = index / columns;
    const int y = Board::inset + (((2 * row) + 1) * board.inner_height() / (2 * rows_for(count, columns)));
    const Direction heading = row % 2 == 0 ? Direction::right : Direction::left;
    if (!builder.rules.even_starts) {
        const int middle = Board::inset + (((2 * (index % columns)) + 1) * board.inner_width() / (2 * columns));
        const int behind_middle = (start_span / 2) - (start_length - 1);
        return {cell_at(heading == Direction::right ? middle - behind_middle : middle + behind_middle, y), heading};
    }
    const int width = board.inner_width() / columns;
    const int span = std::min(start_span, width);
    const int left = Board::inset + ((index % columns) * board.inner_width() / columns) + ((width - span) / 2);
    const int x = heading == Direction::right ? left + start_length - 1 : left + span - start_length;
    return {cell_at(x, y), heading, {.ahead = span - start_length, .from_heads = 0}};
}

// On a map, the safe start nearest to the even one. It keeps the same free cells ahead, so that none is worse off.
Start clear_of_walls(const TickBuilder& builder, Start even) {
    constexpr int furthest_shift = 12;
    constexpr int from_heads = 3;
    for (int shift = 0; shift <= furthest_shift; ++shift) {
        for (int dy = -shift; dy <= shift; ++dy) {
            for (const int dx : {shift - std::abs(dy), std::abs(dy) - shift}) {
                for (const Direction heading : ways_on(even.heading)) {
                    const Start start{
                        cell_at(even.head.x + dx, even.head.y + dy), heading, {even.clearance.ahead, from_heads}};
                    if (is_safe(builder, start)) return start;
                }
            }
        }
    }
    return even;
}

void spawn(TickBuilder& builder, SeatId id, Start start) {
    along_start(builder.board(), start, [&](Cell cell) { builder.mark(cell).reserved = true; });
    builder.mark(start.head).head = true;
    const ModeTraits& traits = builder.traits();
    const Speed speed = builder.house->speed;
    builder.emit(event::Spawned{id, start.head, start.heading, start_length,
                                traits.fixed_interval > 0
                                    ? at_speed({traits.fixed_interval, traits.endless_tails}, speed)
                                    : pace_for(0, false, speed),
                                countdown_length, traits.strict_suspension ? strict_grace : usual_grace});
    builder.plan(id).spawns = true;
    ++builder.snakes;
}

void for_each_waiting_seat(TickBuilder& builder, auto&& visit) {
    for (const SeatId id : builder.snakeless) {
        if (wants_snake(builder, id) && !builder.plan(id).spawns) visit(id);
    }
}

void spawn_evenly(TickBuilder& builder) {
    int count = 0;
    for_each_waiting_seat(builder, [&](SeatId /*id*/) { ++count; });
    if (count == 0) return;
    // The places rotate, so that no seat keeps the same corner.
    const std::uint32_t round = builder.world->round.number + builder.house->start_shift;
    int slot =
        builder.rules.even_starts ? static_cast<int>(round % static_cast<unsigned>(count)) : builder.rng->below(count);
    for_each_waiting_seat(builder, [&](SeatId id) {
        Start start = even_start(builder, slot++ % count, count);
        if (!builder.house->walls.empty()) start = clear_of_walls(builder, start);
        if (is_safe(builder, start)) spawn(builder, id, start);
    });
}

void spawn_anywhere(TickBuilder& builder) {
    std::vector<SeatId>& seats = builder.snakeless;
    if (builder.rules.spawns_in_crowds && !seats.empty())  // or the first seats could use up every tick's tries
        std::ranges::rotate(seats, seats.begin() + static_cast<std::ptrdiff_t>(builder.tick.value % seats.size()));
    int budget = tries_per_tick;
    for_each_waiting_seat(builder, [&](SeatId id) {
        Rng rng = builder.rng->fork();
        for (int tries = 0; tries < tries_per_seat && budget > 0; ++tries, --budget) {
            const Start start = random_start(builder.board(), rng, clearance_for(builder, id));
            if (is_safe(builder, start)) return spawn(builder, id, start);
        }
    });
}

}  // namespace

bool head_nearby(const TickBuilder& builder, Cell centre, int head_distance) {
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

void spawn_snakes(TickBuilder& builder) {
    const Round& round = builder.world->round;
    const bool first_tick = builder.tick == next(round.began_at);
    if (builder.traits().drop_in ? builder.rules.even_starts && first_tick : round.spawns == 0) spawn_evenly(builder);
    spawn_anywhere(builder);
}

}  // namespace snake
