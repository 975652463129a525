#include "shared/game/apply.hpp"

#include <span>

#include "shared/game/modes/hill.hpp"
#include "shared/game/modes/paint.hpp"
#include "shared/game/placement.hpp"

namespace snake {
namespace {

Seat& taken_seat(World& world, SeatId id) {
    require(id.value < world.seats.size() && world.seats[id.value].taken, "nobody is in that seat");
    return world.seats[id.value];
}

Snake& living_snake(World& world, SeatId id) {
    std::optional<Snake>& snake = taken_seat(world, id).snake;
    if (!snake) throw InvalidState{"that seat has no snake"};
    return *snake;
}

Snake& due_snake(World& world, SeatId id) {
    Snake& snake = living_snake(world, id);
    require(world.round.phase == Phase::playing && is_due(snake, world.tick), "that snake is not due to step");
    return snake;
}

Pace checked(Pace pace) {
    require(pace.interval > 0, "a snake has no speed");
    return pace;
}

void drop_tail_cell(World& world, Snake& snake) {
    require(snake.length > 1, "a snake has lost its whole body");
    const Direction onward = world.board.at(snake.tail).toward_head;
    world.board.put(snake.tail, Thing::nothing);
    snake.tail = world.board.neighbour(snake.tail, onward);
    snake.tail_moved = onward;
    --snake.length;
}

void carry_out(World& world, const event::Waited& waited) {
    Snake& snake = due_snake(world, waited.seat);
    snake.state = SnakeState::moving;
    snake.due_at = next(world.tick);
}

void carry_out(World& world, const event::Ate& meal) {
    Snake& snake = due_snake(world, meal.seat);
    const Cell ahead = world.board.neighbour(snake.head, snake.heading);
    if (world.board.at(ahead).thing == Thing::food) {
        remove_food(world, ahead);
        ++snake.eaten;
        ++snake.target_length;
    } else {
        remove_bug(world, ahead);
    }
    snake.pace = checked(meal.pace);
    snake.fed_at = world.tick;
    snake.starves_at = world.tick + world.setup.hunger;
    taken_seat(world, meal.seat).score += meal.points;
}

void carry_out(World& world, const event::Died& death) {
    const Snake& snake = living_snake(world, death.seat);
    Seat& seat = taken_seat(world, death.seat);
    if (death.other) {
        Seat& killer = taken_seat(world, *death.other);
        killer.score += death.bounty;
        if (side_of(world, *death.other) != side_of(world, death.seat)) ++killer.kills;
    }
    walk_from_tail(world.board, snake, snake.length, [&](Cell cell) { world.board.put(cell, Thing::nothing); });
    seat.idle_lives = snake.has_turned ? 0 : static_cast<std::uint8_t>(seat.idle_lives + 1);
    seat.died_at = world.tick;
    seat.snake.reset();
}

void carry_out(World& world, const event::Spawned& spawn) {
    Seat& seat = taken_seat(world, spawn.seat);
    require(!seat.snake && spawn.length >= 2, "that snake cannot spawn");
    Snake snake{.head = spawn.head, .heading = spawn.heading, .pace = checked(spawn.pace), .grace = spawn.grace};
    for (Cell cell = spawn.head; snake.length < spawn.length; ++snake.length) {
        require_empty(world.board, cell);
        world.board.put(cell, Thing::snake, spawn.seat.value, spawn.heading);
        snake.tail = cell;
        cell = world.board.neighbour(cell, opposite(spawn.heading));
    }
    world.board.put(spawn.head, Thing::snake, spawn.seat.value);
    snake.target_length = snake.length;
    snake.due_at = world.tick + spawn.countdown;
    snake.starves_at = snake.due_at + world.setup.hunger;
    seat.snake = snake;
    seat.played = true;
    ++seat.life;
    ++world.round.spawns;
}

void carry_out(World& world, const event::Suspended& suspension) {
    Snake& snake = living_snake(world, suspension.seat);
    require(snake.state != SnakeState::suspended, "that snake is already suspended");
    if (snake.state == SnakeState::starting) snake.starves_at = world.tick + (snake.starves_at - snake.due_at);
    snake.state = SnakeState::suspended;
    snake.stopped_at = world.tick;
    ++snake.stops;
}

void carry_out(World& world, const event::Resumed& resumption) {
    Snake& snake = living_snake(world, resumption.seat);
    require(snake.state == SnakeState::suspended, "that snake is not suspended");
    snake.state = SnakeState::starting;
    snake.due_at = world.tick + resumption.countdown;
    snake.starves_at = snake.due_at + (snake.starves_at - snake.stopped_at);
    snake.grace = resumption.grace;
}

void carry_out(World& world, const event::FoodAppeared& food) { place_food(world, food.cell); }
void carry_out(World& world, const event::BugAppeared& bug) { place_bug(world, {bug.left, world.tick + bug.lifetime}); }
void carry_out(World& world, const event::BugVanished& bug) { remove_bug(world, bug.left); }
void carry_out(World& world, const event::PortalOpened& portal) { place_portal(world, {portal.cell, world.tick}); }
void carry_out(World& world, const event::PortalClosed& portal) { remove_portal(world, portal.cell); }

void carry_out(World& world, const event::PickupVanished& pickup) { remove_pickup(world, pickup.cell); }

void carry_out(World& world, const event::PickupAppeared& pickup) {
    place_pickup(world, {pickup.kind, pickup.cell, world.tick + pickup.lifetime});
}

void carry_out(World& world, const event::PickupTaken& taken) {
    due_snake(world, taken.seat);
    remove_pickup(world, taken.cell);
    for_each_snake(world, [&](SeatId id, Snake& snake) {
        if (is_hit(world, id, taken.kind, taken.seat)) add_effect(snake, taken.kind, world.tick, taken.duration);
        require(snake.effects.size() <= max_effects, "a snake has too many effects");
    });
}

void carry_out(World& world, const event::TrailCut& cut) {
    Snake& snake = living_snake(world, cut.seat);
    require(cut.length >= 2 && cut.length < snake.length, "that trail cannot be cut");
    while (snake.length > cut.length) drop_tail_cell(world, snake);
    snake.tail_moved.reset();
}

void carry_out(World& world, const event::Joined& arrival) {
    require(arrival.seat.value < world.seats.size() && !world.seats[arrival.seat.value].taken, "that seat is not free");
    world.seats[arrival.seat.value] = {.taken = true,
                                       .bot = arrival.bot,
                                       .joined_at = world.tick,
                                       .name = arrival.name,
                                       .colour = first_colour_of(arrival.seat)};
}

void carry_out(World& world, const event::Left& departure) {
    Seat& seat = taken_seat(world, departure.seat);
    require(!seat.snake, "a player left a living snake behind");
    for (std::size_t index = 0; index < world.floor.area(); ++index) {
        if (world.floor.owner(index) == departure.seat) world.floor.set_owner(index, std::nullopt);
    }
    seat = {};
    if (world.round.winner == departure.seat) world.round.winner.reset();
}

void carry_out(World& world, const event::PresenceChanged& presence) {
    taken_seat(world, presence.seat).away = presence.away;
}

void carry_out(World& world, const event::Woke& woke) { taken_seat(world, woke.seat).idle_lives = 0; }

void carry_out(World& world, const event::TeamChosen& choice) {
    require(choice.team < world.setup.teams, "no such team");
    taken_seat(world, choice.seat).team = choice.team;
}

void carry_out(World& world, const event::ColourChosen& choice) {
    taken_seat(world, choice.seat).colour = choice.colour;
}
void carry_out(World& world, const event::Renamed& rename) { taken_seat(world, rename.seat).name = rename.name; }

// Two teammates may close one loop in the same tick, and the second then finds nothing left.
void carry_out(World& world, const event::Filled& fill) {
    taken_seat(world, fill.seat);
    require(world.floor.area() > 0 && world.board.inside_wall(fill.cell), "nothing can be filled there");
    LoopSearch search;
    for (const Cell cell : search.enclosed(world, fill.seat, fill.cell)) {
        if (world.board.at(cell).ground == Ground::open) paint_cell(world, cell, fill.seat);
    }
}

void carry_out(World& world, const event::HillAnnounced& hill) {
    world.next_hill = checked_hill(world.board, hill.cell);
}

void carry_out(World& world, const event::HillMoved& hill) {
    world.hill = checked_hill(world.board, hill.cell);
    world.next_hill.reset();
}

void carry_out(World& world, const event::RoundBegan& start) {
    require(world.round.phase == Phase::results, "a round began in the middle of another");
    world.round = {.number = world.round.number + 1, .phase = Phase::playing, .began_at = world.tick};
    world.board = Board{world.setup.width, world.setup.height};
    world.food.clear();
    world.bugs.clear();
    world.portals.clear();
    world.walls.clear();
    world.pickups.clear();
    world.floor = Floor{world.floor.area()};
    world.hill = world.next_hill = std::nullopt;
    for (const Cell wall : start.walls) place_wall(world, wall);
    for (Seat& seat : world.seats) {
        if (seat.snake && seat.snake->has_turned) seat.idle_lives = 0;
        seat.snake.reset();
        seat.score = seat.kills = 0;
        seat.played = false;
    }
}

void carry_out(World& world, const event::RoundEnded& end) {
    require(world.round.phase == Phase::playing, "a round ended twice");
    if (end.winner) taken_seat(world, *end.winner);
    world.round.phase = Phase::results;
    world.round.winner = end.winner;
    world.round.results_end_at = world.tick + end.results;
}

void move_tail(World& world, Snake& snake) {
    snake.tail_moved.reset();
    for (std::uint32_t left = cells_leaving(snake, snake.fed_at == world.tick); left > 0; --left)
        drop_tail_cell(world, snake);
}

void move_head(World& world, SeatId id, Snake& snake) {
    world.board.put(snake.head, Thing::snake, id.value, snake.heading);
    step_head(snake, world.board, world.tick);
    require_empty(world.board, snake.head);
    world.board.put(snake.head, Thing::snake, id.value);
    if (snake.pace.tron && snake.fed_at != world.tick) ++world.seats[id.value].score;
    if (const auto on_step = traits_of(world.setup.mode).on_step) on_step(world, id, snake.head);
}

// All tails go first, so a head may enter the cell that a tail leaves in the same tick.
void move_due_snakes(World& world) {
    std::array<SeatId, max_seats> due;
    std::size_t count = 0;
    for_each_snake(world, [&](SeatId id, const Snake& snake) {
        due[count] = id;  // always written, since which snakes are due is too irregular for a branch
        count += is_due(snake, world.tick) ? 1U : 0U;
    });
    for (const SeatId id : std::span{due}.first(count)) move_tail(world, living_snake(world, id));
    for (const SeatId id : std::span{due}.first(count)) move_head(world, id, living_snake(world, id));
}

void note_portal_use(World& world) {
    const Board& board = world.board;
    for (Portal& portal : world.portals) {
        const bool occupied = !board.at(portal.cell).empty() || !board.at(board.facing(portal.cell)).empty();
        if (occupied || board.things_outside() > 0) portal.used_at = world.tick;
    }
}

}  // namespace

void apply(World& world, const Delta& delta) {
    world.tick = next(world.tick);
    for (const Turn& turn : delta.turns) {
        Snake& snake = due_snake(world, turn.seat);
        require(is_turn(snake.heading, turn.direction), "a turn is a reversal or a repeat");
        snake.heading = turn.direction;
        snake.has_turned = true;
    }
    for (const Event& event : delta.events) std::visit([&](const auto& kind) { carry_out(world, kind); }, event);
    if (world.round.phase == Phase::results) return;
    move_due_snakes(world);
    note_portal_use(world);
}

}  // namespace snake
