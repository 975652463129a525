// Everything about one room that the server and its clients agree on. It changes only through `apply`.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "shared/base/capped.hpp"
#include "shared/base/text.hpp"
#include "shared/game/floor.hpp"
#include "shared/game/setup.hpp"
#include "shared/game/snake.hpp"

namespace snake {

// A delta or keyframe that decodes but cannot be: a cell off the board, an unknown seat, two things in one place.
struct InvalidState : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline constexpr std::size_t max_food = std::size_t{4} * max_seats;
inline constexpr std::uint8_t idle_lives_to_rest = 3;

struct Seat {
    bool taken = false;
    bool bot = false;             // one of the server's own
    bool away = false;            // its connection is lost and the seat is reserved
    bool played = false;          // it has had a snake in this round
    std::uint8_t idle_lives = 0;  // lives in a row without a turn
    std::uint32_t score = 0;
    std::uint32_t life = 0;  // counts its snakes from 1
    Tick joined_at;
    Tick died_at;
    std::optional<Snake> snake;
    std::string name;
    std::uint8_t team = 0;
    ColourId colour{};
    std::uint32_t kills = 0;  // rivals that have died against its snakes in this round

    // It only watches until its next key press.
    [[nodiscard]] bool resting() const { return idle_lives >= idle_lives_to_rest; }

    bool operator==(const Seat&) const = default;
    void serialize(auto& archive) {
        archive(taken);
        if (!taken) return;
        archive(bot, away, played, idle_lives, score, life, joined_at, died_at, snake, capped<max_name_bytes>(name),
                team, colour, kills);
    }
};

struct Bug {
    Cell left;  // it also covers the cell to the right
    Tick expires_at;

    [[nodiscard]] Cell right() const { return cell_at(left.x + 1, left.y); }
    [[nodiscard]] bool covers(Cell cell) const { return cell == left || cell == right(); }
    bool operator==(const Bug&) const = default;
    void serialize(auto& archive) { archive(left, expires_at); }
};

struct Portal {
    Cell cell;     // Board::facing gives its other end
    Tick used_at;  // the last tick on which something lay in it or outside the wall

    bool operator==(const Portal&) const = default;
    void serialize(auto& archive) { archive(cell, used_at); }
};

enum class Phase : std::uint8_t { playing, results };
constexpr Phase last_of(Phase /*any*/) { return Phase::results; }

struct Round {
    std::uint32_t number = 0;
    Phase phase = Phase::results;  // a new world stands at the end of round 0, so its first tick begins round 1
    Tick began_at;
    Tick results_end_at;
    std::uint32_t spawns = 0;
    std::optional<SeatId> winner;  // in the results; none for a draw. With teams, the winning team's best.

    bool operator==(const Round&) const = default;
    void serialize(auto& archive) { archive(number, phase, began_at, results_end_at, spawns, winner); }
};

struct World {
    // Throws InvalidState for a size or seat count outside the limits.
    explicit World(const Setup& chosen);

    Setup setup;
    Tick tick;
    Round round;
    Board board;
    std::vector<Seat> seats;  // indexed by SeatId
    std::vector<Cell> food;
    std::vector<Bug> bugs;
    std::vector<Portal> portals;
    std::vector<Cell> walls;  // inner walls only
    std::vector<Pickup> pickups;
    Floor floor;
    std::optional<Cell> hill;       // its top left cell
    std::optional<Cell> next_hill;  // once it shows

    // Null for a seat that does not exist, is free or has no living snake.
    [[nodiscard]] const Snake* snake_of(SeatId id) const {
        if (id.value >= seats.size()) return nullptr;
        const std::optional<Snake>& snake = seats[id.value].snake;
        return snake ? &*snake : nullptr;
    }

    bool operator==(const World&) const = default;
};

// Calls `visit(SeatId, Snake&)` for each living snake.
void for_each_snake(auto& world, auto&& visit) {
    SeatId id;
    for (auto& seat : world.seats) {
        if (seat.snake) visit(id, *seat.snake);
        ++id.value;
    }
}

// The snake in the cell, if it is another seat's, even a teammate's. Otherwise null.
inline const Snake* rival_in(const World& world, SeatId seat, Cell cell) {
    const Tile tile = world.board.at(cell);
    return tile.thing == Thing::snake && tile.owner != seat.value ? world.snake_of({tile.owner}) : nullptr;
}

// Likewise, but only if the cell is its head.
inline const Snake* rival_head_in(const World& world, SeatId seat, Cell cell) {
    const Snake* rival = rival_in(world, seat, cell);
    return rival != nullptr && rival->head == cell ? rival : nullptr;
}

// Who a seat plays for: its team, or in a room without teams itself.
inline std::size_t side_of(const World& world, SeatId id) {
    return world.setup.teams > 0 ? world.seats[id.value].team : id.value;
}

// True if a pickup of this kind, taken by `taker`, puts its effect on the snake of `id`. Teammates are no rivals.
inline bool is_hit(const World& world, SeatId id, PickupKind kind, SeatId taker) {
    const Hits hits = traits_of(kind).hits;
    return hits == Hits::everyone || (hits == Hits::taker ? id == taker : side_of(world, id) != side_of(world, taker));
}

// True if the next tick begins a round.
inline bool round_begins_next(const World& world) {
    return world.round.phase == Phase::results && next(world.tick) >= world.round.results_end_at;
}

// None if the round has no time limit. Zero in the results.
std::optional<Ticks> round_time_left(const World& world);

// Suspended, or in the countdown that follows a suspension or a pause.
inline bool is_stopped(const Snake& snake) { return snake.stops > 0 && snake.state != SnakeState::moving; }

// Ticks of play until the snake starves; none if the room has no hunger.
std::optional<Ticks> hunger_left(const World& world, const Snake& snake);

// Covers every field of the world. Its cost grows with the seats, not with the board or the snakes' length.
std::uint64_t hash_of(const World& world);

}  // namespace snake
