#include "client/netcode/prediction.hpp"

#include <doctest/doctest.h>

#include "tests/netcode/one_snake.hpp"

namespace snake {
namespace {

using enum Direction;
using Turns = std::vector<StepTurn>;

struct Predicting {
    World world = world_with_one_snake();
    NetworkStats stats;
    Prediction prediction{stats};

    Predicting() { prediction.reconcile(world, SeatId{}); }

    void run_to(std::uint32_t tick) {
        while (prediction.step_due(world, Tick{tick})) prediction.settle_step(world.board);
    }

    void reconcile(std::uint32_t tick, const Delta& last = {}) {
        while (world.tick.value + 1 < tick) apply(world, {});
        apply(world, last);
        prediction.reconcile(world, SeatId{});
    }

    [[nodiscard]] TurnInput turn_input() const {
        TurnInput described;
        prediction.describe(described);
        return described;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Predicting, "keys go to the first steps that are free, three at most") {
    run_to(14);
    CHECK(turn_input().settled == Step{2});
    for (const Direction key : {up, left, down}) CHECK(prediction.press(key));
    CHECK_FALSE(prediction.press(right));
    CHECK(turn_input().turns == Turns{{Step{3}, up}, {Step{4}, left}, {Step{5}, down}});
}

TEST_CASE_FIXTURE(Predicting, "steering replaces the keys that wait, and leaves settled turns alone") {
    run_to(10);
    prediction.steer(up);
    run_to(14);
    prediction.press(left);
    prediction.steer(right);
    CHECK(turn_input().turns == Turns{{Step{2}, up}, {Step{3}, right}});
    prediction.steer(up);
    CHECK(turn_input().turns == Turns{{Step{2}, up}});
}

TEST_CASE_FIXTURE(Predicting, "reversals and repeats are judged against the last key, so two keys make a U-turn") {
    run_to(10);
    CHECK_FALSE(prediction.press(left));
    CHECK_FALSE(prediction.press(right));
    CHECK(prediction.press(up));
    CHECK_FALSE(prediction.press(down));
    CHECK(prediction.press(left));
    run_to(18);
    CHECK(prediction.snake()->head == Cell{10, 9});
}

TEST_CASE_FIXTURE(Predicting, "while the snake stands still, a key replaces the last one pressed there") {
    run_to(5);
    CHECK(prediction.press(up));
    CHECK(prediction.press(down));
    CHECK(turn_input().turns == Turns{{Step{1}, down}});
    CHECK(prediction.press(right));
    CHECK(turn_input().turns.empty());
}

TEST_CASE_FIXTURE(Predicting, "prediction stops 30 ticks past the confirmed world, and stands still there") {
    run_to(500);
    CHECK(prediction.snake()->stepped_at == Tick{30});
    prediction.press(up);
    prediction.press(down);
    CHECK(turn_input().turns == Turns{{Step{7}, down}});
}

TEST_CASE_FIXTURE(Predicting,
                  "the prediction changes speed on the same steps as the server, for a pickup or a rival's effect") {
    world.setup.pickups = true;
    world.pickups = {{PickupKind::overclock, {12, 10}, Tick{100}}};
    Delta on_the_pickup{.events = {event::PickupTaken{{}, PickupKind::overclock, {12, 10}, Ticks{120}}}};
    SUBCASE("its own overclock") {}
    SUBCASE("one that has expired by then") {
        world.pickups.front().expires_at = Tick{13};
        on_the_pickup = {};
    }
    SUBCASE("a throttle that begins on the way") {
        world.seats.front().snake->effects = {{PickupKind::throttle, Tick{18}, Tick{138}}};
    }
    prediction.reconcile(world, SeatId{});
    run_to(31);
    const Snake predicted = *prediction.snake();
    reconcile(14, on_the_pickup);
    reconcile(31);
    CHECK(predicted.steps == world.snake_of({})->steps);
    CHECK(predicted.due_at == world.snake_of({})->due_at);
}

TEST_CASE_FIXTURE(Predicting, "a wait unsettles nothing") {
    run_to(14);
    reconcile(10, {.events = {event::Waited{}}});
    run_to(14);
    CHECK(turn_input().settled == Step{2});
    CHECK(prediction.snake()->head == Cell{12, 10});
}

TEST_CASE_FIXTURE(Predicting, "a suspension unsettles the steps not yet taken, and a fresh key replaces them") {
    run_to(10);
    prediction.press(up);
    prediction.press(left);
    run_to(22);
    reconcile(14, {.events = {event::Suspended{}}});
    CHECK(turn_input() == TurnInput{{1, 1}, Step{1}, {{Step{2}, up}, {Step{3}, left}}});
    CHECK(prediction.replay_path(world.board) == std::vector<Cell>{{11, 9}, {10, 9}, {9, 9}});
    CHECK(prediction.press(down));
    CHECK(turn_input().turns == Turns{{Step{2}, down}});
}

TEST_CASE_FIXTURE(Predicting, "a turn is exact only if the server makes it") {
    run_to(10);
    prediction.press(up);
    run_to(14);
    SUBCASE("made") {
        reconcile(14, {.turns = {{{}, up}}});
        CHECK(stats.turns_exact == 1);
    }
    SUBCASE("missed") {
        reconcile(14);
        CHECK(stats.turns_exact == 0);
    }
    CHECK(stats.turns == 1);
    CHECK(turn_input().turns.empty());
}

}  // namespace snake
