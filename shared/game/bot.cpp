// A bot scores its three possible moves by the room behind each, the rival heads near it and the way to a meal.
// Every search has a budget of cells, so a choice costs the same on any board.
#include "shared/game/bot.hpp"

#include <cstdlib>
#include <limits>
#include <utility>

namespace snake {

struct Skill {
    std::size_t meal_cells;  // how far it looks for a meal
    std::size_t room_cells;  // how far it looks for a dead end
    int caution_percent;     // how often it minds rival heads
    bool shrewd;             // it counts only the cells and meals that it would reach before any rival
    bool thrifty = false;    // of equal moves it takes the one along a wall or a trail, which wastes no room
};

namespace {

// By Strength.
constexpr std::array<Skill, all_strengths.size()> skills_with_food{{
    {.meal_cells = 0, .room_cells = 8, .caution_percent = 60, .shrewd = false},
    {.meal_cells = 160, .room_cells = 96, .caution_percent = 92, .shrewd = false},
    {.meal_cells = 600, .room_cells = 600, .caution_percent = 100, .shrewd = true},
}};

// With no food, room is all that there is to play for.
constexpr std::array<Skill, all_strengths.size()> skills_without_food{{
    {.meal_cells = 0, .room_cells = 2, .caution_percent = 60, .shrewd = false},
    {.meal_cells = 0, .room_cells = 400, .caution_percent = 100, .shrewd = false, .thrifty = true},
    {.meal_cells = 0, .room_cells = 2400, .caution_percent = 100, .shrewd = true},
}};

constexpr std::size_t food_considered = 24;  // when none is in sight
constexpr std::size_t rivals_considered = 32;
constexpr int rival_range = 30;    // in steps; any further off are not considered
constexpr int jostling_range = 6;  // where there is food, only rivals this near contest a snake's room
constexpr int bug_attraction = 8;  // a bug is worth this many steps of detour

// Among inner walls a bot searches this many times as far, since heading straight for a meal gets it stuck.
constexpr std::size_t detours_on_a_map = 6;

// A choice scans the seats for rivals if it is shrewd, searches once for a meal, and once behind each of three moves.
Skill within_budget(Skill skill, std::size_t work, std::size_t seats) {
    if (skill.shrewd && 2 * seats > work) {
        skill.shrewd = false;
        skill.thrifty = skill.meal_cells == 0;
    }
    if (skill.shrewd) work -= seats;
    skill.meal_cells = std::min(skill.meal_cells, work / 4);
    skill.room_cells = std::min(skill.room_cells, std::max<std::size_t>(1, (work - skill.meal_cells) / 3));
    return skill;
}

int steps_between(Cell one, Cell other) { return std::abs(one.x - other.x) + std::abs(one.y - other.y); }

}  // namespace

class BotSearch {
public:
    BotSearch(Bot& bot, const World& world, SeatId seat, const Snake& snake, Skill skill, std::span<const Cell> taken)
        : bot_{bot}, world_{world}, board_{world.board}, seat_{seat}, snake_{snake}, skill_{skill}, taken_{taken} {
        if (bot_.seen_.size() < board_.area()) bot_.seen_.resize(board_.area());
        if (skill_.shrewd) note_rivals();
    }

    Direction choose(Rng& rng) {
        const bool feeding = traits_of(world_.setup.mode).feeding;
        const std::optional<Direction> to_meal = feeding ? way_to_meal() : std::nullopt;
        const bool cautious = rng.chance(skill_.caution_percent);
        const std::size_t enough =
            feeding ? std::min<std::size_t>(skill_.room_cells, (2 * snake_.length) + 8) : skill_.room_cells;
        Direction best = snake_.heading;
        std::pair best_worth{std::numeric_limits<int>::min(), 0};
        for (const Direction move : moves(rng.chance(50), to_meal)) {
            const Cell cell = board_.neighbour(snake_.head, move);
            if (blocked(cell)) continue;
            const int room = static_cast<int>(100 * room_behind(cell, enough, feeding) / enough);
            const int value = room - (cautious && rival_can_enter(cell) ? 45 : 0);
            if (value == 100 && !skill_.thrifty) return move;
            const std::pair worth{value, skill_.thrifty ? solid_sides(cell) : 0};
            if (worth > best_worth) best = move;
            best_worth = std::max(best_worth, worth);
        }
        return best;
    }

private:
    void note_rivals() {
        bot_.work_done_ += world_.seats.size();
        for_each_snake(world_, [&](SeatId id, const Snake& rival) {
            if (id == seat_ || rival.state == SnakeState::suspended || rival_count_ == rivals_.size()) return;
            if (steps_between(rival.head, snake_.head) <= rival_range) rivals_[rival_count_++] = &rival;
        });
    }

    // None for a bot that is not shrewd.
    [[nodiscard]] std::span<const Snake* const> rivals() const { return std::span{rivals_}.first(rival_count_); }

    [[nodiscard]] bool wins_race(Cell cell, int steps) const {
        return std::ranges::all_of(rivals(), [&](const Snake* rival) {
            return steps * snake_.pace.interval <= steps_between(rival->head, cell) * rival->pace.interval;
        });
    }

    // Where only the last snake wins, a bug's points count for nothing and its trail is a danger.
    [[nodiscard]] bool wants_bugs() const {
        return !world_.bugs.empty() &&
               (skill_.shrewd ? traits_of(world_.setup.mode).ranked_by_score : !snake_.pace.tron);
    }

    // The wanted move first, since the first of equals is taken. Then straight on, which costs the stream nothing.
    [[nodiscard]] std::array<Direction, 3> moves(bool right_first, std::optional<Direction> wanted) const {
        std::array list{snake_.heading, clockwise(snake_.heading), anticlockwise(snake_.heading)};
        if (!right_first) std::swap(list[1], list[2]);
        const auto found = std::ranges::find(list, wanted);
        if (found != list.end()) std::rotate(list.begin(), found, found + 1);
        return list;
    }

    [[nodiscard]] bool taken(Cell cell) const { return std::ranges::find(taken_, cell) != taken_.end(); }
    [[nodiscard]] bool blocked(Cell cell) const { return board_.at(cell).solid() || taken(cell); }

    [[nodiscard]] int solid_sides(Cell cell) const {
        return static_cast<int>(std::ranges::count_if(
            all_directions, [&](Direction side) { return blocked(board_.neighbour(cell, side)); }));
    }

    [[nodiscard]] bool rival_can_enter(Cell cell) const {
        return std::ranges::any_of(all_directions, [&](Direction side) {
            const Cell beside = board_.neighbour(cell, side);
            const Tile tile = board_.at(beside);
            const Snake* rival =
                tile.thing == Thing::snake && tile.owner != seat_.value ? world_.snake_of({tile.owner}) : nullptr;
            return rival != nullptr && rival->head == beside && rival->state == SnakeState::moving;
        });
    }

    void begin_search() {
        bot_.queue_.clear();
        ++bot_.search_;
        for (const Cell cell : taken_) bot_.seen_[board_.index(cell)] = bot_.search_;
    }

    // A search spends its time in these two, so the loop over directions is unrolled and a visit is built in place.
    [[gnu::always_inline]] void reach(Cell cell, const Bot::Visit& from) {
        if (std::exchange(bot_.seen_[board_.index(cell)], bot_.search_) == bot_.search_ || board_.at(cell).solid())
            return;
        Bot::Visit& visit = bot_.queue_.emplace_back(from);
        visit.cell = cell;
        visit.distance = static_cast<std::uint16_t>(from.distance + 1);
    }

    void spread(const Bot::Visit from) {
        reach(board_.neighbour(from.cell, Direction::up), from);
        reach(board_.neighbour(from.cell, Direction::right), from);
        reach(board_.neighbour(from.cell, Direction::down), from);
        reach(board_.neighbour(from.cell, Direction::left), from);
    }

    // The cells that can be reached from `start`, up to `enough`.
    std::size_t room_behind(Cell start, std::size_t enough, bool feeding) {
        begin_search();
        reach(start, {snake_.head, 0, Direction::up, true});
        for (const Snake* rival : rivals()) {
            if (!feeding || steps_between(rival->head, start) <= jostling_range)
                spread({rival->head, 0, Direction::up, false});
        }
        std::size_t room = 0;
        for (std::size_t index = 0; index < std::min(bot_.queue_.size(), skill_.room_cells) && room < enough; ++index) {
            if (bot_.queue_[index].ours) ++room;
            spread(bot_.queue_[index]);
            ++bot_.work_done_;
        }
        return room;
    }

    std::optional<Direction> way_to_meal() {
        begin_search();
        for (const Direction move : moves(true, std::nullopt)) {
            reach(board_.neighbour(snake_.head, move), {snake_.head, 0, move, true});
        }
        const int detour = skill_.shrewd ? rival_range : bug_attraction;
        std::optional<Bot::Visit> food;
        for (std::size_t index = 0; index < std::min(bot_.queue_.size(), skill_.meal_cells); ++index) {
            const Bot::Visit visit = bot_.queue_[index];
            if (food && (!wants_bugs() || visit.distance > food->distance + detour)) break;
            const Thing thing = board_.at(visit.cell).thing;
            if (thing == Thing::bug && wants_bugs() && wins_race(visit.cell, visit.distance)) return visit.first;
            if (thing == Thing::food && !food && wins_race(visit.cell, visit.distance)) food = visit;
            spread(visit);
            ++bot_.work_done_;
        }
        return food ? std::optional{food->first} : way_as_the_crow_flies();
    }

    [[nodiscard]] std::optional<Direction> way_as_the_crow_flies() const {
        std::optional<Cell> nearest;
        const auto consider = [&](Cell cell) {
            if (board_.outside_wall(cell) || taken(cell)) return;  // a predicted step has eaten what lay there
            if (!nearest || steps_between(cell, snake_.head) < steps_between(*nearest, snake_.head)) nearest = cell;
        };
        if (!board_.outside_wall(snake_.head)) {
            for (std::size_t index = 0; index < std::min(world_.food.size(), food_considered); ++index) {
                consider(world_.food[(index + seat_.value) % world_.food.size()]);
            }
            if (wants_bugs()) consider(world_.bugs.front().left);
        }
        if (!nearest && !world_.portals.empty()) {  // the meals lie beyond the wall
            consider(world_.portals.front().cell);
            consider(board_.facing(world_.portals.front().cell));
        }
        if (!nearest) return std::nullopt;
        for (const Direction move : moves(true, std::nullopt)) {
            if (steps_between(board_.neighbour(snake_.head, move), *nearest) < steps_between(snake_.head, *nearest))
                return move;
        }
        return clockwise(snake_.heading);  // it lies straight behind
    }

    Bot& bot_;
    const World& world_;
    const Board& board_;
    SeatId seat_;
    const Snake& snake_;
    Skill skill_;
    std::span<const Cell> taken_;
    std::array<const Snake*, rivals_considered> rivals_{};
    std::size_t rival_count_ = 0;
};

Direction Bot::choose(const World& world, SeatId seat, const Snake& snake, Strength strength, Rng& rng,
                      std::span<const Cell> unconfirmed, std::size_t most_work) {
    const auto& skills = traits_of(world.setup.mode).feeding ? skills_with_food : skills_without_food;
    Skill skill = skills[static_cast<std::size_t>(strength) % skills.size()];
    if (!world.walls.empty()) skill.meal_cells *= detours_on_a_map;
    skill = within_budget(skill, most_work, world.seats.size());
    return BotSearch{*this, world, seat, snake, skill, unconfirmed}.choose(rng);
}

}  // namespace snake
