#include "tests/game/sketch.hpp"

#include "shared/game/apply.hpp"
#include "shared/game/placement.hpp"

namespace snake {
namespace {

constexpr std::string_view arrows = "^>v<";  // by Direction

struct Placed {
    const Drawing* drawing;
    Cell origin;

    [[nodiscard]] char at(Cell cell) const {
        const auto x = static_cast<std::size_t>(cell.x - origin.x);
        const auto y = static_cast<std::size_t>(cell.y - origin.y);
        return y < drawing->rows.size() && x < drawing->rows[y].size() ? drawing->rows[y][x] : '.';
    }

    void for_each_cell(auto&& visit) const {
        for (std::size_t y = 0; y < drawing->rows.size(); ++y) {
            for (std::size_t x = 0; x < drawing->rows[y].size(); ++x) {
                visit(cell_at(origin.x + static_cast<int>(x), origin.y + static_cast<int>(y)));
            }
        }
    }
};

// Lays the cell whose arrow points at the snake's tail so far. False if there is none.
bool extend_tail(World& world, const Placed& placed, SeatId id, Snake& snake) {
    for (const Direction way : all_directions) {
        const Cell behind = world.board.neighbour(snake.tail, opposite(way));
        if (placed.at(behind) != arrows[static_cast<std::size_t>(way)]) continue;
        if (snake.length++ == 1) snake.heading = way;
        world.board.put(behind, Thing::snake, id.value, way);
        snake.tail = behind;
        return true;
    }
    return false;
}

void lay_drawn_snake(World& world, const Placed& placed, Cell head) {
    const SeatId id{static_cast<std::uint16_t>(placed.at(head) - 'A')};
    Snake snake{.head = head,
                .tail = head,
                .state = SnakeState::moving,
                .pace = {.interval = 8},
                .length = 1,
                .due_at = next(world.tick),
                .starves_at = world.tick + world.setup.hunger,
                .grace = std::chrono::seconds{30}};
    world.board.put(head, Thing::snake, id.value);
    while (extend_tail(world, placed, id, snake)) snake.target_length = snake.length;
    world.seats[id.value] = {.taken = true, .played = true, .life = 1, .snake = snake};
    ++world.round.spawns;
}

World world_from(const Placed& placed, Mode mode) {
    World world{complete({.mode = mode})};
    world.tick = Tick{100};
    world.round = {.number = 1, .phase = Phase::playing, .began_at = Tick{1}};
    placed.for_each_cell([&](Cell cell) {
        const char symbol = placed.at(cell);
        if (symbol >= 'A' && symbol <= 'D') lay_drawn_snake(world, placed, cell);
        if (symbol == '*') place_food(world, cell);
        if (symbol == '@' && world.board.at(cell).empty()) place_bug(world, {cell, world.tick + bug_lifetime});
        if (symbol == '#' && world.board.inside_wall(cell)) place_wall(world, cell);
        if (symbol == 'O') place_portal(world, {cell, world.tick});
    });
    return world;
}

char symbol_at(const World& world, Cell cell) {
    const Tile tile = world.board.at(cell);
    switch (tile.thing) {
        case Thing::food: return '*';
        case Thing::bug: return '@';
        case Thing::nothing: return std::string_view{".#O"}[static_cast<std::size_t>(tile.ground)];
        case Thing::snake: break;
    }
    if (world.snake_of({tile.owner})->head == cell) return static_cast<char>('A' + tile.owner);
    return arrows[static_cast<std::size_t>(tile.toward_head)];
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Drawing& drawing) {
    for (const std::string& row : drawing.rows) out << '\n' << row;
    return out << '\n';
}

Table::Table(const Setup& setup, int players, std::uint64_t seed, HouseRules chosen)
    : world{complete(setup)}, rng{seed}, house{std::move(chosen)} {
    std::vector<Command> joins;
    for (SeatId id; id.value < static_cast<std::uint16_t>(players); ++id.value)
        joins.emplace_back(command::Join{id, "player"});
    tick(joins);
    tick();
}

void Table::tick(const std::vector<Command>& commands) {
    const Delta& delta = rules_.decide(world, commands, rng, house);
    apply(world, delta);
    events_.insert(events_.end(), delta.events.begin(), delta.events.end());
}

void Table::run(int ticks) {
    for (; ticks > 0; --ticks) tick();
}

int Table::step(std::optional<Direction> turn) {
    int ticks = 1;
    for (; !is_due(snake(a), next(world.tick)); ++ticks) tick();
    tick({Turn{a, turn.value_or(snake(a).heading)}});
    return ticks;
}

void Table::idle(int ticks) {
    std::vector<Command> waits;
    for (SeatId id; id.value < world.setup.seats; ++id.value) waits.emplace_back(command::Wait{id});
    for (; ticks > 0; --ticks) tick(waits);
}

std::optional<event::Died> Table::death(SeatId id) const {
    for (const event::Died& died : seen<event::Died>()) {
        if (died.seat == id) return died;
    }
    return std::nullopt;
}

Sketch::Sketch(const Drawing& drawing, Mode mode, Cell origin)
    : Table{world_from({&drawing, origin}, mode)}, origin_{origin}, first_{drawing} {}

Drawing Sketch::picture() const {
    Drawing now = first_;
    Placed{&first_, origin_}.for_each_cell(
        [&](Cell cell) { now.rows[cell.y - origin_.y][cell.x - origin_.x] = symbol_at(world, cell); });
    return now;
}

void Sketch::feed() {
    place_food(world, world.board.neighbour(snake(a).head, snake(a).heading));
    step();
}

void Sketch::feed_bug() {
    place_bug(world, {world.board.neighbour(snake(a).head, snake(a).heading), world.tick + bug_lifetime});
    step();
}

}  // namespace snake
