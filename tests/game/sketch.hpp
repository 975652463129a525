// A game set up from a drawing of part of its board, and drawn back the same way.
//
//     A to D  a head, of seats 0 to 3      > < ^ v  a body, pointing toward its head
//     *       food        @@  a bug        #  a wall        O  a portal        .  nothing
#pragma once

#include <doctest/doctest.h>

#include <ostream>

#include "shared/game/result.hpp"
#include "shared/game/rules.hpp"

namespace snake {

struct Drawing {
    std::vector<std::string> rows;

    Drawing(std::initializer_list<std::string> lines) : rows{lines} {}
    bool operator==(const Drawing&) const = default;
    friend std::ostream& operator<<(std::ostream& out, const Drawing& drawing);
};

inline constexpr SeatId a{0};
inline constexpr SeatId b{1};
inline constexpr SeatId c{2};

// Plays a world, and remembers what happened.
class Table {
public:
    // The players join in the tick that begins the first round, and their snakes spawn in the next.
    Table(const Setup& setup, int players, std::uint64_t seed = 1, HouseRules chosen = {});

    void tick(const std::vector<Command>& commands = {});
    void run(int ticks);

    // Runs until the snake of seat `a` has taken a step or died, and returns the ticks that took.
    int step(std::optional<Direction> turn = std::nullopt);

    // Runs while every snake waits.
    void idle(int ticks);

    Seat& seat(SeatId id) { return world.seats[id.value]; }
    Snake& snake(SeatId id) { return seat(id).snake.value(); }
    bool alive(SeatId id) { return seat(id).snake.has_value(); }

    template <class Kind>
    [[nodiscard]] std::vector<Kind> seen() const {
        std::vector<Kind> found;
        for (const Event& event : events_) {
            if (const auto* kind = std::get_if<Kind>(&event)) found.push_back(*kind);
        }
        return found;
    }

    // The seat's first death.
    [[nodiscard]] std::optional<event::Died> death(SeatId id) const;

    World world;
    Rng rng;
    HouseRules house;

protected:
    explicit Table(World start) : world{std::move(start)}, rng{1} {}

private:
    Rules rules_{newest_rules};
    std::vector<Event> events_;
};

// A round in play on the usual board. Every snake drawn has eaten nothing, and steps in the next tick.
class Sketch : public Table {
public:
    explicit Sketch(const Drawing& drawing, Mode mode = Mode::arena, Cell origin = {10, 10});

    [[nodiscard]] Drawing picture() const;

    // Puts food or a bug just ahead of the snake of seat `a`, which then takes it.
    void feed();
    void feed_bug();

private:
    Cell origin_;
    Drawing first_;
};

}  // namespace snake
