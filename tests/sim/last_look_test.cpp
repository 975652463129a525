// Two players who meet head-on, one of them on a bad link.
#include <doctest/doctest.h>

#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

struct HeadOn {
    Simulation sim;
    SimPlayer& far;
    SimPlayer& near;

    HeadOn(std::uint64_t seed, const ServerSettings& settings, const PlayerPlan& far_plan)
        : sim{seed, settings}, far{sim.add(far_plan)}, near{sim.add({.strength = std::nullopt})} {
        sim.run_until(
            [&] { return far.id && near.id && sim.snake_of(far) != nullptr && sim.snake_of(near) != nullptr; });
    }

    // They start in one row. Each moves to a row above it and turns to the other, until their heads are this many cells
    // apart.
    void approach(int cells) {
        const Cell start = sim.snake_of(far)->head;
        const Direction to_near = start.x < sim.snake_of(near)->head.x ? Direction::right : Direction::left;
        sim.run_until([&] {
            steer(far, start.y - 2, to_near);
            steer(near, start.y - 2, opposite(to_near));
            const Snake* one = sim.snake_of(far);
            const Snake* other = sim.snake_of(near);
            if (one == nullptr || other == nullptr) throw Violation{"a snake died on its way to the meeting"};
            return one->head.y == other->head.y && one->heading == opposite(other->heading) &&
                   std::abs(one->head.x - other->head.x) <= cells;
        });
    }

    // The near one moves a row aside, and this many cells from the far one turns back across its way. Returns where.
    Cell cut_across(int cells) {
        const Prediction& rival = near.client->prediction();
        const Direction onward = rival.snake()->heading;
        const int row = rival.snake()->head.y;
        near.client->press(Direction::up);
        near.client->press(onward);
        sim.run_until([&] { return std::abs(rival.snake()->head.x - sim.snake_of(far)->head.x) <= cells; });
        near.client->press(Direction::down);
        return cell_at(rival.snake()->head.x, row);
    }

    static void steer(SimPlayer& player, int row, Direction onward) {
        const Snake* snake = player.client->prediction().snake();
        if (snake == nullptr || player.client->prediction().has_waiting_turn()) return;
        player.client->press(snake->head.y == row ? onward : Direction::up);
    }
};

ServerSettings duel_room(Mode mode = Mode::tron) {
    ServerSettings settings = one_room(mode);
    settings.rooms.begin()->second.min_players = 2;
    return settings;
}

}  // namespace

TEST_CASE("cutting the uplink just before a head-on never wins a tron round") {
    int suspended = 0;
    for (int cells = 2; cells < 14; ++cells) {
        CAPTURE(cells);
        HeadOn game{static_cast<std::uint64_t>(cells), duel_room(), {.strength = std::nullopt}};
        game.approach(cells);
        game.far.link.cut(Way::up, game.sim.now(), 750ms);
        game.sim.run_until([&] { return game.sim.truth(game.far).round.phase == Phase::results; });
        CHECK(game.sim.truth(game.far).round.winner != game.far.client->seat());
        CHECK(game.sim.snake_of(game.far) == nullptr);
        suspended += static_cast<int>(game.sim.server().counters().suspensions);
    }
    CHECK(suspended > 0);
}

TEST_CASE("a last look saves a lagging player who reacts to what they see, and nobody else") {
    ServerSettings settings = duel_room();
    PlayerPlan plan{.conditions = {.delay = 150ms}, .strength = std::nullopt};
    bool reacts = true;
    bool lives = false;
    SUBCASE("reacts") { lives = true; }
    SUBCASE("does not react") { reacts = false; }
    SUBCASE("turned off") { settings.lag.last_look = false; }
    HeadOn game{1, settings, plan};
    game.approach(12);
    const Cell crossing = game.cut_across(3);
    game.sim.run_until([&] { return game.far.client->world()->board.at(crossing).solid(); });
    if (reacts) game.far.client->press(Direction::up);
    game.sim.run_for(700ms);
    CHECK((game.sim.snake_of(game.far) != nullptr) == lives);
    CHECK(game.near.client->stats().waits == 0);
}

TEST_CASE("in arena a last look gives a lagging person 100 ms more to dodge, and no longer") {
    Mode mode = Mode::arena;
    Duration reaction = 60ms;
    bool lives = false;
    SUBCASE("in time") { lives = true; }
    SUBCASE("too late") { reaction = 120ms; }
    SUBCASE("with one life") { mode = Mode::survival; }
    HeadOn game{1, duel_room(mode), {.conditions = {.delay = 150ms}, .strength = std::nullopt}};
    game.approach(12);
    game.cut_across(3);
    game.sim.run_until([&] { return game.far.client->prediction().looking(); }, 2s);
    game.sim.run_for(reaction);
    game.far.client->press(Direction::up);
    game.sim.run_for(500ms);
    CHECK((game.sim.snake_of(game.far) != nullptr) == lives);
}

TEST_CASE("a reopened step is predicted for the tick on which the server takes it, so the head does not jump") {
    HeadOn game{1, duel_room(Mode::arena), {.conditions = {.delay = 150ms}, .strength = std::nullopt}};
    game.approach(12);
    game.cut_across(3);
    const Prediction& prediction = game.far.client->prediction();
    game.sim.run_until([&] { return prediction.looking(); }, 2s);
    game.far.client->press(Direction::up);
    game.sim.run_until([&] { return !prediction.looking(); }, 1s);
    const Snake predicted = *prediction.snake();
    game.sim.run_until([&] { return game.sim.snake_of(game.far)->steps == predicted.steps; }, 1s);
    CHECK(game.sim.snake_of(game.far)->stepped_at == predicted.stepped_at);
}

TEST_CASE("two lagging players who both wait for one cell go on, and neither is favoured by their seat") {
    for (int seed = 1; seed <= 4; ++seed) {
        HeadOn game{
            static_cast<std::uint64_t>(seed), duel_room(), {.conditions = {.delay = 100ms}, .strength = std::nullopt}};
        game.near.link.conditions.delay = 100ms;
        game.approach(6);
        game.sim.run_until([&] { return game.sim.truth(game.far).round.phase == Phase::results; }, 3s);
        CHECK(game.far.client->stats().last_looks > 0);
        CHECK(game.near.client->stats().last_looks > 0);
        CHECK(game.sim.snake_of(game.far) == nullptr);
        CHECK(game.sim.snake_of(game.near) == nullptr);
        CHECK(game.sim.server().counters().suspensions == 0);
    }
}

}  // namespace snake
