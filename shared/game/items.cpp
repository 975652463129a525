// Food, bugs and portals: eating them, their expiry, and where new ones go.
#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

constexpr int lane_food_percent = 10;
constexpr int most_corpse_food = 8;
constexpr int random_probes = 24;
constexpr int longest_scan = 1024;  // more than the daily board, so its last free cell is always found

std::uint16_t as_points(std::int64_t points) {
    return static_cast<std::uint16_t>(std::min<std::int64_t>(points, 0xFFFF));
}

int most_at_once(const TickBuilder& builder) { return 1 + (builder.snakes / 8); }

// A random cell of the rectangle that runs `margin` cells in from the edge, other than its corners.
std::optional<Cell> find_border_cell(const Board& board, Rng rng, int margin, auto&& suits) {
    const int across = board.width() - (2 * margin) - 2;
    const int down = board.height() - (2 * margin) - 2;
    for (int tries = 0; tries < random_probes; ++tries) {
        const int place = rng.below(across + down);
        const bool far = rng.chance(50);
        const Cell cell = place < across
                              ? cell_at(margin + 1 + place, far ? board.height() - 1 - margin : margin)
                              : cell_at(far ? board.width() - 1 - margin : margin, margin + 1 + place - across);
        if (suits(cell)) return cell;
    }
    return std::nullopt;
}

void eat_food(TickBuilder& builder, SeatId id) {
    const Snake& snake = builder.snake(id);
    builder.plan(id).eats = true;
    builder.meal_levels.push_back(level_of(snake));
    const int points = builder.traits().own_scoring ? 0 : 4 + level_of(snake);
    builder.emit(event::Ate{id, as_points(points), pace_for(snake.eaten + 1, false, builder.house->speed)});
}

void eat_bug(TickBuilder& builder, SeatId id, const Bug& bug) {
    const Snake& snake = builder.snake(id);
    const std::int64_t for_time =
        ((5 * (bug.expires_at - builder.tick).count()) + ticks_per_second - 1) / ticks_per_second;
    builder.plan(id).eats = true;
    builder.emit(
        event::Ate{id, as_points(level_of(snake) + for_time), pace_for(snake.eaten, true, builder.house->speed)});
}

// A bug is eaten by the longer of the snakes that enter it, is torn apart by two equals, expires or stays.
void settle_bug(TickBuilder& builder, const Bug& bug) {
    const auto left = survivor_entering(builder, bug.left);
    const auto right = survivor_entering(builder, bug.right());
    const std::uint32_t left_length = left ? builder.snake(*left).length : 0;
    const std::uint32_t right_length = right ? builder.snake(*right).length : 0;
    if (left && left_length > right_length) {
        eat_bug(builder, *left, bug);
    } else if (right && right_length > left_length) {
        eat_bug(builder, *right, bug);
    } else if (left || bug.expires_at <= builder.tick) {
        builder.emit(event::BugVanished{bug.left});
    } else {
        ++builder.bugs;
    }
}

// Returns the portals that stay open.
int close_idle_portals(TickBuilder& builder) {
    int open = 0;
    for (const Portal& portal : builder.world->portals) {
        const bool entered =
            builder.mark_at(portal.cell).head || builder.mark_at(builder.board().facing(portal.cell)).head;
        if (entered || builder.tick - portal.used_at < portal_lifetime) {
            ++open;
        } else {
            builder.emit(event::PortalClosed{portal.cell});
        }
    }
    return open;
}

void add_food(TickBuilder& builder, Cell cell) {
    builder.mark(cell).reserved = true;
    builder.emit(event::FoodAppeared{cell});
}

// Returns the food added, which is at most `room`.
int drop_corpse_food(TickBuilder& builder, const Snake& corpse, int room) {
    int dropped = 0;
    std::uint32_t from_head = corpse.length;
    walk_from_tail(builder.board(), corpse, corpse.length, [&](Cell cell) {
        const bool fourth = from_head-- % 4 == 0;
        if (!fourth || dropped >= std::min(room, most_corpse_food)) return;
        const bool taken_by_chaser = builder.mark_at(cell).vacated && builder.mark_at(cell).head;
        if (!builder.board().inside_wall(cell) || taken_by_chaser || builder.shuns(cell)) return;
        add_food(builder, cell);
        ++dropped;
    });
    return dropped;
}

bool backs_onto_wall(const Board& board, Cell on_ring) {
    return std::ranges::any_of(all_directions, [&](Direction side) {
        const Cell beside = board.neighbour(on_ring, side);
        return board.inside_wall(beside) && board.at(beside).ground == Ground::wall;
    });
}

std::optional<Cell> open_portal(TickBuilder& builder, Rng rng) {
    const Board& board = builder.board();
    const auto suits = [&](Cell end) { return !builder.mark_at(end).reserved && !backs_onto_wall(board, end); };
    const auto cell = find_border_cell(board, rng, Board::ring, [&](Cell candidate) {
        return board.at(candidate).ground == Ground::wall && suits(candidate) && suits(board.facing(candidate));
    });
    if (cell) builder.emit(event::PortalOpened{*cell});
    return cell;
}

// Now and then food goes into a new portal, or into the lane outside the wall while one is open. `level` is that of the
// snake whose meal it replaces, or 0.
std::optional<Cell> find_outer_cell(TickBuilder& builder, Rng& rng, int level, int& portals, bool lane_has_space) {
    if (level >= 2 && portals < most_at_once(builder) && rng.chance(builder.world->setup.portal_percent)) {
        const std::optional<Cell> portal = open_portal(builder, rng.fork());
        if (portal) ++portals;
        return portal;
    }
    if (portals == 0 || !lane_has_space || !rng.chance(lane_food_percent)) return std::nullopt;
    const int lane = rng.below(Board::ring);
    return find_border_cell(builder.board(), rng.fork(), lane, [&](Cell cell) { return builder.free(cell); });
}

// What is left after this tick's meals.
int count_food_beyond_wall(TickBuilder& builder) {
    if (builder.world->portals.empty()) return 0;
    return static_cast<int>(std::ranges::count_if(builder.world->food, [&](Cell cell) {
        return !builder.board().inside_wall(cell) && !survivor_entering(builder, cell);
    }));
}

void renew_food(TickBuilder& builder, int portals) {
    const int usual = std::max(1, builder.snakes);
    int extra = builder.rules.outer_food_is_extra ? count_food_beyond_wall(builder) : 0;
    int food = static_cast<int>(builder.world->food.size() - builder.meal_levels.size()) - extra;

    // When there is room for only some of the corpses' food, their places decide and not their seats.
    std::ranges::sort(builder.corpses, {}, [&](SeatId id) { return builder.snake(id).head; });
    for (const SeatId id : builder.corpses) food += drop_corpse_food(builder, builder.snake(id), (2 * usual) - food);
    for (std::size_t meal = 0; food < usual; ++meal, ++food) {
        Rng rng = builder.rng->fork();
        const int level = meal < builder.meal_levels.size() ? builder.meal_levels[meal] : 0;
        if (const auto outer = find_outer_cell(builder, rng, level, portals, extra < most_at_once(builder))) {
            add_food(builder, *outer);
            if (!builder.rules.outer_food_is_extra) continue;
            ++extra;
        }
        const auto inner = find_item_cell(builder, rng);
        if (!inner) break;
        add_food(builder, *inner);
    }
}

void spawn_bug(TickBuilder& builder, Rng rng) {
    const auto left = find_item_cell(builder, rng, [](const TickBuilder& tick, Cell cell) {
        const Cell right = Bug{cell}.right();
        return tick.board().inside_wall(right) && tick.free(right);
    });
    if (!left) return;
    builder.mark(*left).reserved = true;
    builder.mark(Bug{*left}.right()).reserved = true;
    builder.emit(event::BugAppeared{*left, bug_lifetime});
    ++builder.bugs;
}

}  // namespace

// Random inner cells first, then a scan of bounded length: on a nearly full board the next tick tries elsewhere.
// The scan takes blind alleys too, since a maze has nothing else.
std::optional<Cell> find_item_cell(const TickBuilder& builder, Rng rng, bool (*suits)(const TickBuilder&, Cell)) {
    const Board& board = builder.board();
    const int area = board.inner_width() * board.inner_height();
    int place = 0;
    for (int tries = 0; tries < random_probes + std::min(area, longest_scan); ++tries) {
        place = tries < random_probes ? rng.below(area) : (place + 1) % area;
        const Cell cell =
            cell_at(Board::inset + (place % board.inner_width()), Board::inset + (place / board.inner_width()));
        if (builder.free(cell) && (suits == nullptr || suits(builder, cell)) &&
            (tries >= random_probes || !builder.shuns(cell)))
            return cell;
    }
    return std::nullopt;
}

std::optional<SeatId> survivor_entering(TickBuilder& builder, Cell cell) {
    if (!builder.mark_at(cell).head) return std::nullopt;
    for (const SeatId id : builder.movers) {
        if (builder.plan(id).ahead == cell && !builder.plan(id).dies) return id;
    }
    return std::nullopt;
}

void feed_survivors(TickBuilder& builder) {
    for (const SeatId id : builder.movers) {
        if (!builder.plan(id).dies && builder.board().at(builder.plan(id).ahead).thing == Thing::food)
            eat_food(builder, id);
    }
    for (const Bug& bug : builder.world->bugs) settle_bug(builder, bug);
}

void renew_items(TickBuilder& builder) {
    renew_food(builder, close_idle_portals(builder));
    for (const int level : builder.meal_levels) {
        Rng rng = builder.rng->fork();
        if (level >= 2 && builder.bugs < most_at_once(builder) && rng.chance(builder.world->setup.bug_percent)) {
            spawn_bug(builder, rng);
        }
    }
}

}  // namespace snake
