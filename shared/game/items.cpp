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

int most_at_once(const Draft& draft) { return 1 + (draft.snakes / 8); }

// Random inner cells first, then a scan of bounded length: on a nearly full board the next tick tries elsewhere.
std::optional<Cell> find_inner_cell(const Board& board, Rng rng, auto&& suits) {
    const int area = board.inner_width() * board.inner_height();
    int place = 0;
    for (int tries = 0; tries < random_probes + std::min(area, longest_scan); ++tries) {
        place = tries < random_probes ? rng.below(area) : (place + 1) % area;
        const Cell cell =
            cell_at(Board::inset + (place % board.inner_width()), Board::inset + (place / board.inner_width()));
        if (suits(cell)) return cell;
    }
    return std::nullopt;
}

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

void eat_food(Draft& draft, SeatId id) {
    const Snake& snake = draft.snake(id);
    draft.plan(id).eats = true;
    draft.meal_levels.push_back(level_of(snake));
    draft.delta.events.emplace_back(event::Ate{id, as_points(4 + level_of(snake)), pace_for(snake.eaten + 1, false)});
}

void eat_bug(Draft& draft, SeatId id, const Bug& bug) {
    const Snake& snake = draft.snake(id);
    const std::int64_t for_time =
        ((5 * (bug.expires_at - draft.tick).count()) + ticks_per_second - 1) / ticks_per_second;
    draft.plan(id).eats = true;
    draft.delta.events.emplace_back(event::Ate{id, as_points(level_of(snake) + for_time), pace_for(snake.eaten, true)});
}

std::optional<SeatId> survivor_entering(Draft& draft, Cell cell) {
    if (!draft.mark_at(cell).head) return std::nullopt;
    for (const SeatId id : draft.movers) {
        if (draft.plan(id).ahead == cell && !draft.plan(id).dies) return id;
    }
    return std::nullopt;
}

// Returns true if the bug is gone: eaten, torn apart by two equals, or expired.
bool settle_bug(Draft& draft, const Bug& bug) {
    const auto left = survivor_entering(draft, bug.left);
    const auto right = survivor_entering(draft, bug.right());
    const std::uint32_t left_length = left ? draft.snake(*left).length : 0;
    const std::uint32_t right_length = right ? draft.snake(*right).length : 0;
    if (left && left_length > right_length) {
        eat_bug(draft, *left, bug);
    } else if (right && right_length > left_length) {
        eat_bug(draft, *right, bug);
    } else if (left || bug.expires_at <= draft.tick) {
        draft.delta.events.emplace_back(event::BugVanished{bug.left});
    } else {
        return false;
    }
    return true;
}

// Returns the portals that stay open.
int close_idle_portals(Draft& draft) {
    int open = 0;
    for (const Portal& portal : draft.world->portals) {
        const bool entered = draft.mark_at(portal.cell).head || draft.mark_at(draft.board().facing(portal.cell)).head;
        if (entered || draft.tick - portal.used_at < portal_lifetime) {
            ++open;
        } else {
            draft.delta.events.emplace_back(event::PortalClosed{portal.cell});
        }
    }
    return open;
}

void add_food(Draft& draft, Cell cell) {
    draft.mark(cell).reserved = true;
    draft.delta.events.emplace_back(event::FoodAppeared{cell});
}

// Returns the food added, which is at most `room`.
int drop_corpse_food(Draft& draft, const Snake& corpse, int room) {
    int dropped = 0;
    std::uint32_t from_head = corpse.length;
    walk_from_tail(draft.board(), corpse, corpse.length, [&](Cell cell) {
        const bool fourth = from_head-- % 4 == 0;
        if (!fourth || dropped >= std::min(room, most_corpse_food)) return;
        const bool taken_by_chaser = draft.mark_at(cell).vacated && draft.mark_at(cell).head;
        if (!draft.board().inside_wall(cell) || taken_by_chaser) return;
        add_food(draft, cell);
        ++dropped;
    });
    return dropped;
}

std::optional<Cell> open_portal(Draft& draft, Rng rng) {
    const Board& board = draft.board();
    const auto cell = find_border_cell(board, rng, Board::ring, [&](Cell candidate) {
        return board.at(candidate).ground == Ground::wall && !draft.mark_at(candidate).reserved &&
               !draft.mark_at(board.facing(candidate)).reserved;
    });
    if (cell) draft.delta.events.emplace_back(event::PortalOpened{*cell});
    return cell;
}

// `level` is that of the snake whose meal this replaces, or 0. Returns false if there is no room.
bool spawn_food(Draft& draft, int level, int& portals) {
    Rng rng = draft.rng->fork();
    const auto is_free = [&](Cell cell) { return draft.free(cell); };
    std::optional<Cell> cell;
    if (level >= 2 && portals < most_at_once(draft) && rng.chance(draft.world->setup.portal_percent)) {
        cell = open_portal(draft, rng.fork());
        if (cell) ++portals;
    } else if (portals > 0 && rng.chance(lane_food_percent)) {
        const int lane = rng.below(Board::ring);
        cell = find_border_cell(draft.board(), rng.fork(), lane, is_free);
    }
    if (!cell) cell = find_inner_cell(draft.board(), rng, is_free);
    if (cell) add_food(draft, *cell);
    return cell.has_value();
}

void spawn_bug(Draft& draft, Rng rng) {
    const auto left = find_inner_cell(draft.board(), rng, [&](Cell cell) {
        const Cell right = Bug{cell}.right();
        return draft.free(cell) && draft.board().inside_wall(right) && draft.free(right);
    });
    if (!left) return;
    draft.mark(*left).reserved = true;
    draft.mark(Bug{*left}.right()).reserved = true;
    draft.delta.events.emplace_back(event::BugAppeared{*left, bug_lifetime});
    ++draft.bugs;
}

}  // namespace

void feed_survivors(Draft& draft) {
    for (const SeatId id : draft.movers) {
        if (!draft.plan(id).dies && draft.board().at(draft.plan(id).ahead).thing == Thing::food) eat_food(draft, id);
    }
    draft.bugs = 0;
    for (const Bug& bug : draft.world->bugs) {
        if (!settle_bug(draft, bug)) ++draft.bugs;
    }
}

void renew_items(Draft& draft) {
    int portals = close_idle_portals(draft);
    const int usual = std::max(1, draft.snakes);
    int food = static_cast<int>(draft.world->food.size() - draft.meal_levels.size());

    // When there is room for only some of the corpses' food, their places decide and not their seats.
    std::ranges::sort(draft.corpses, {}, &Corpse::head);
    for (const Corpse& corpse : draft.corpses) {
        food += drop_corpse_food(draft, draft.snake(corpse.seat), (2 * usual) - food);
    }
    for (std::size_t meal = 0; food < usual; ++meal, ++food) {
        if (!spawn_food(draft, meal < draft.meal_levels.size() ? draft.meal_levels[meal] : 0, portals)) break;
    }
    for (const int level : draft.meal_levels) {
        Rng rng = draft.rng->fork();
        if (level >= 2 && draft.bugs < most_at_once(draft) && rng.chance(draft.world->setup.bug_percent)) {
            spawn_bug(draft, rng);
        }
    }
}

}  // namespace snake
