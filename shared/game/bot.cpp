// A bot scores its three possible moves by the room behind each, the rival heads near it and the way to a meal.
// Every search has a budget of cells, so a choice costs the same on any board.
#include "shared/game/bot.hpp"

#include <bitset>
#include <limits>
#include <utility>

#include "shared/game/alleys.hpp"
#include "shared/game/modes/wishes.hpp"

namespace snake {

struct Skill {
    std::size_t meal_cells;       // how far it looks for a meal
    std::size_t room_cells;       // how far it looks for a dead end
    int caution_percent;          // how often it minds rival heads
    bool shrewd;                  // it counts only the cells and meals that it would reach before any rival
    bool thrifty = false;         // of equal moves it takes the one along a wall or a trail, which wastes no room
    Ticks rest{};                 // after a meal, before it looks for the next
    int lapse_percent = 0;        // how often it misses a turn
    std::size_t alley_cells = 0;  // how far it follows a corridor of the map, to see whether it is blind
    bool shares = false;          // it leaves far food to hungrier snakes
};

namespace {

// By Strength.
constexpr std::array<Skill, 4> usual_skills{{
    {.meal_cells = 0, .room_cells = 8, .caution_percent = 60, .shrewd = false},
    {.meal_cells = 160, .room_cells = 96, .caution_percent = 92, .shrewd = false},
    {.meal_cells = 600, .room_cells = 600, .caution_percent = 100, .shrewd = true},
    {.meal_cells = 0, .room_cells = 24, .caution_percent = 100, .shrewd = false, .rest = Ticks{75}, .lapse_percent = 4},
}};

// Where tails stay, room is all that there is to play for.
constexpr std::array<Skill, 4> skills_with_endless_tails{{
    {.meal_cells = 0, .room_cells = 2, .caution_percent = 60, .shrewd = false},
    {.meal_cells = 0, .room_cells = 400, .caution_percent = 100, .shrewd = false, .thrifty = true},
    {.meal_cells = 0, .room_cells = 2400, .caution_percent = 100, .shrewd = true, .thrifty = true},
    {.meal_cells = 0, .room_cells = 8, .caution_percent = 100, .shrewd = false, .lapse_percent = 13},
}};

constexpr std::size_t food_considered = 24;  // when none is in sight
constexpr std::size_t rivals_considered = 32;
constexpr int rival_range = 30;    // in steps; any further off are not considered
constexpr int jostling_range = 6;  // where there is food, only rivals this near contest a snake's room
constexpr int bug_attraction = 8;  // a bug is worth this many steps of detour

// Where food is this sparse, a snake that loses one long race for it starves.
constexpr std::size_t sparse_cells_per_food = 400;
constexpr int near_food = 6;  // in steps; a snake takes such food, whoever else needs it

constexpr int pickup_range = 10;  // in steps
constexpr std::size_t pickup_cells = std::size_t{2} * pickup_range * (pickup_range + 1);
constexpr int mirrored_percent = 25;  // of a server's bot's turns, under `mirror`

// Among inner walls every bot searches this far, since heading straight for a meal gets it stuck.
constexpr std::size_t meal_cells_on_a_map = 6000;

// A choice scans the seats for rivals if it is shrewd, searches once for a meal, and twice behind each of three moves.
Skill within_budget(Skill skill, std::size_t work, std::size_t seats) {
    if (skill.shrewd && 2 * seats > work) {
        skill.shrewd = false;
        skill.thrifty = skill.meal_cells == 0;
    }
    if (skill.shrewd) work -= seats;
    skill.shares = skill.shares && 4 * seats <= work;
    if (skill.shares) work -= seats;
    skill.alley_cells = std::min(skill.alley_cells, work / 24);
    work -= 3 * skill.alley_cells;
    skill.meal_cells = std::min(skill.meal_cells, std::max(work / 4, work - std::min(work, 3 * skill.room_cells)));
    skill.room_cells = std::min(skill.room_cells, std::max<std::size_t>(1, (work - skill.meal_cells) / 3));
    return skill;
}

bool in_time_for(const Snake& snake, Cell cell, Tick deadline) {
    return snake.due_at + Ticks{(steps_between(cell, snake.head) - 1) * interval_of(snake)} <= deadline;
}

bool within_reach(const Pickup& pickup, const Snake& snake) {
    return steps_between(pickup.cell, snake.head) <= pickup_range && in_time_for(snake, pickup.cell, pickup.expires_at);
}

// With less than half its time left, a bot wants only a meal.
bool is_hungry(const World& world, const Snake& snake) {
    return hunger_left(world, snake).value_or(world.setup.hunger) < world.setup.hunger / 2;
}

bool wants_pickup(const World& world, const Snake& snake) {
    return std::ranges::any_of(world.pickups, [&](const Pickup& one) { return within_reach(one, snake); }) &&
           !is_hungry(world, snake);
}

}  // namespace

class BotSearch {
public:
    BotSearch(Bot& bot, const World& world, SeatId seat, const Snake& snake, Skill skill, std::span<const Cell> taken)
        : bot_{bot}, world_{world}, board_{world.board}, seat_{seat}, snake_{snake}, skill_{skill}, taken_{taken} {
        if (bot_.seen_.size() < board_.area()) bot_.seen_.resize(board_.area());
        if (skill_.shrewd) note_rivals();
        if (skill_.shares) note_claims();
    }

    Direction choose(Rng& rng, std::optional<Cell> wish) {
        const bool roaming = !traits_of(world_.setup.mode).endless_tails;
        Direction wanted = opposite(snake_.heading);  // which is no move
        const bool rests = world_.tick - snake_.fed_at < skill_.rest && !is_hungry(world_, snake_);
        if (wish && !wants_pickup_) {
            wanted = way_to(*wish);
        } else if ((roaming && !rests) || wants_pickup_) {
            wanted = way_to_meal().value_or(wanted);
        }
        const bool cautious = rng.chance(skill_.caution_percent);
        const std::size_t enough =
            roaming ? std::min<std::size_t>(skill_.room_cells, (2 * snake_.length) + 8) : skill_.room_cells;
        // A single cell can win a fight for territory, so room is counted in cells and not as a share of `enough`.
        // Ties fall at random, so that a player cannot learn the bot's moves by heart.
        const bool territorial = skill_.shrewd && !roaming;
        Direction best = snake_.heading;
        std::pair best_worth{std::numeric_limits<int>::min(), 0};
        for (const Direction move : moves(rng.chance(50), wanted)) {
            const Cell cell = board_.neighbour(snake_.head, move);
            if (blocked(cell)) continue;
            const std::size_t cells = room_behind(cell, enough, roaming);
            const int risk = (cautious && rival_can_enter(cell) ? 45 : 0) + (is_blind(move) ? 99 : 0);
            const int appeal = (!roaming && move == wanted ? 5 : 0) - risk;  // in percent
            const int value = territorial ? static_cast<int>(cells) * (100 + appeal)
                                          : static_cast<int>(100 * cells / enough) + appeal;
            if (value >= 100 && !skill_.thrifty) return move;
            const std::pair worth{value,
                                  skill_.thrifty ? (2 * solid_sides(cell)) + (territorial ? rng.below(2) : 0) : 0};
            if (worth > best_worth) best = move;
            best_worth = std::max(best_worth, worth);
        }
        return best;
    }

private:
    bool is_blind(Direction move) {
        std::size_t left = skill_.alley_cells;
        const bool blind = left > 0 && leads_into_blind_alley(board_, snake_.head, move, left);
        bot_.work_done_ += skill_.alley_cells - left;
        return blind;
    }

    void note_rivals() {
        bot_.work_done_ += world_.seats.size();
        for_each_snake(world_, [&](SeatId id, const Snake& rival) {
            if (id == seat_ || rival.state == SnakeState::suspended || rival_count_ == rivals_.size()) return;
            if (steps_between(rival.head, snake_.head) <= rival_range) rivals_[rival_count_++] = &rival;
        });
    }

    // Each hungrier snake, the hungriest first, claims the nearest food that is left. So does any that is about to eat.
    void note_claims() {
        bot_.work_done_ += world_.seats.size();
        std::array<const Snake*, food_considered> others{};
        auto last = others.begin();
        for_each_snake(world_, [&](SeatId id, const Snake& other) {
            if (id != seat_ && other.state != SnakeState::suspended && last != others.end()) *last++ = &other;
        });
        const auto need = [](const Snake* one) { return std::pair{one->starves_at, one->head}; };
        std::ranges::sort(others.begin(), last, {}, need);
        for (const Snake* other : std::span{others.begin(), last}) {
            if (claimed_.count() + 1 >= world_.food.size()) break;
            const auto cost = [&](const Cell& food) {
                return std::pair{claimed_[place_of(food)], steps_between(food, other->head)};
            };
            const Cell nearest = std::ranges::min(world_.food, {}, cost);
            if (need(other) < need(&snake_) || cost(nearest).second <= near_food) claimed_.set(place_of(nearest));
        }
    }

    [[nodiscard]] std::size_t place_of(Cell food) const { return board_.at(food).owner; }

    [[nodiscard]] bool left_to_others(Cell food) const {
        return claimed_.any() && claimed_[place_of(food)] && steps_between(food, snake_.head) > near_food;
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
    [[nodiscard]] std::array<Direction, 3> moves(bool right_first, Direction wanted) const {
        std::array list = ways_on(snake_.heading);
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
            const Snake* rival = rival_head_in(world_, seat_, board_.neighbour(cell, side));
            return rival != nullptr && rival->state == SnakeState::moving;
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
    std::size_t room_behind(Cell start, std::size_t enough, bool roaming) {
        begin_search();
        reach(start, {snake_.head, 0, Direction::up, true});
        for (const Snake* rival : rivals()) {
            if (!roaming || steps_between(rival->head, start) <= jostling_range)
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

    void begin_search_from_head() {
        begin_search();
        for (const Direction move : ways_on(snake_.heading)) {
            reach(board_.neighbour(snake_.head, move), {snake_.head, 0, move, true});
        }
    }

    Direction way_to(Cell goal) {
        begin_search_from_head();
        for (std::size_t index = 0; index < std::min(bot_.queue_.size(), skill_.meal_cells); ++index) {
            if (bot_.queue_[index].cell == goal) return bot_.queue_[index].first;
            spread(bot_.queue_[index]);
            ++bot_.work_done_;
        }
        return way_toward(goal);
    }

    std::optional<Direction> way_to_meal() {
        begin_search_from_head();
        const int detour = skill_.shrewd ? rival_range : bug_attraction;
        const bool hungry = skill_.shares || is_hungry(world_, snake_);  // so that even a lost race is worth running
        std::optional<Bot::Visit> food;
        for (std::size_t index = 0; index < std::min(bot_.queue_.size(), skill_.meal_cells); ++index) {
            const Bot::Visit visit = bot_.queue_[index];
            if (food && (!(wants_bugs() || wants_pickup_) || visit.distance > food->distance + detour)) break;
            const Pickup* pickup = wants_pickup_ ? pickup_at(world_.pickups, visit.cell) : nullptr;
            if (pickup != nullptr && within_reach(*pickup, snake_) && wins_race(visit.cell, visit.distance))
                return visit.first;
            const Thing thing = board_.at(visit.cell).thing;
            if (thing == Thing::bug && wants_bugs() && wins_race(visit.cell, visit.distance)) return visit.first;
            if (thing == Thing::food && !food && !left_to_others(visit.cell) &&
                (hungry || wins_race(visit.cell, visit.distance)))
                food = visit;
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
                const Cell food = world_.food[(index + seat_.value) % world_.food.size()];
                if (!left_to_others(food)) consider(food);
            }
            if (wants_bugs() && in_time_for(snake_, world_.bugs.front().left, world_.bugs.front().expires_at))
                consider(world_.bugs.front().left);
        }
        if (!nearest && !world_.portals.empty()) {  // the meals lie beyond the wall
            consider(world_.portals.front().cell);
            consider(board_.facing(world_.portals.front().cell));
        }
        return nearest ? std::optional{way_toward(*nearest)} : std::nullopt;
    }

    [[nodiscard]] Direction way_toward(Cell goal) const {
        for (const Direction move : ways_on(snake_.heading)) {
            if (steps_between(board_.neighbour(snake_.head, move), goal) < steps_between(snake_.head, goal))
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
    bool wants_pickup_ = wants_pickup(world_, snake_);
    std::array<const Snake*, rivals_considered> rivals_{};
    std::size_t rival_count_ = 0;
    std::bitset<food_considered> claimed_;  // by place in World::food
};

Direction Bot::choose(const World& world, SeatId seat, const Snake& snake, Strength strength, Rng& rng,
                      std::span<const Cell> unconfirmed, std::size_t most_work) {
    const ModeTraits& mode = traits_of(world.setup.mode);
    const auto& skills = mode.endless_tails ? skills_with_endless_tails : usual_skills;
    Skill skill = skills[static_cast<std::size_t>(strength)];
    if (wants_pickup(world, snake)) skill.meal_cells = std::max(skill.meal_cells, pickup_cells);
    skill.shares = mode.feeding && !mode.own_scoring && world.food.size() <= food_considered &&
                   std::cmp_greater(world.board.passable_inside(), world.food.size() * sparse_cells_per_food);
    if (!world.walls.empty()) skill.alley_cells = longest_alley;
    if (!world.walls.empty() && !mode.endless_tails) skill.meal_cells = meal_cells_on_a_map;

    const auto suffers = [&](PickupKind kind) {
        return has_effect(snake.effects, kind, snake.due_at) && world.seats[seat.value].bot;
    };
    if (suffers(PickupKind::static_noise)) {
        skill.room_cells = std::min<std::size_t>(skill.room_cells, 3);
        skill.caution_percent /= 2;
        skill.shrewd = false;
    }
    const std::size_t wish_work = mode.wish != nullptr ? most_work / 3 : 0;
    const std::optional<Cell> wish =
        mode.wish != nullptr ? mode.wish({world, seat, snake, unconfirmed, strength, rng, wish_work}) : std::nullopt;
    if (wish && world.hill) skill.shrewd = false;  // to keep clear of rivals would be to keep off the hill
    skill = within_budget(skill, most_work - wish_work, world.seats.size());
    const Direction wanted = BotSearch{*this, world, seat, snake, skill, unconfirmed}.choose(rng, wish);
    if (skill.lapse_percent > 0 && rng.chance(skill.lapse_percent)) return snake.heading;
    const bool errs = wanted != snake.heading && suffers(PickupKind::mirror) && rng.chance(mirrored_percent);
    return errs ? opposite(wanted) : wanted;
}

}  // namespace snake
