#include "server/core/input_buffer.hpp"

#include <doctest/doctest.h>

namespace snake {
namespace {

// A snake whose step 11 is due, and stays so.
struct DueSnake {
    Gate gate;
    Snake snake{.heading = Direction::right, .state = SnakeState::moving, .steps = Step{10}};
    LagSettings lag;

    std::optional<Command> judge(std::uint32_t life = 1) { return gate.judge({}, life, snake, Tick{100}, lag); }

    int count_waits() {
        int waits = 0;
        while (judge() == Command{command::Wait{}}) ++waits;
        return waits;
    }
};

}  // namespace

TEST_CASE_FIXTURE(DueSnake, "a settled step is taken with its own turn and no other") {
    gate.steer({{1, 0}, Step{12}, {{Step{10}, Direction::down}, {Step{12}, Direction::up}}});
    CHECK(judge() == std::nullopt);
    snake.steps = Step{11};
    CHECK(judge() == Command{Turn{{}, Direction::up}});
}

TEST_CASE_FIXTURE(DueSnake, "a step that is not settled waits, even if its turn is known") {
    gate.steer({{1, 0}, Step{10}, {{Step{11}, Direction::up}}});
    CHECK(judge() == Command{command::Wait{}});
}

TEST_CASE_FIXTURE(DueSnake, "settled never falls within a stint") {
    gate.steer({{1, 0}, Step{11}});
    gate.steer({{1, 0}, Step{3}});
    CHECK(judge() == std::nullopt);
}

TEST_CASE_FIXTURE(DueSnake, "steering from an earlier life or from before a suspension is ignored") {
    gate.steer({{1, 0}, Step{99}});
    CHECK(judge(2) == Command{command::Wait{}});
    snake.stops = 1;
    CHECK(judge(1) == Command{command::Wait{}});
}

TEST_CASE_FIXTURE(DueSnake, "the budget is 15 waits, and refills at 2 a second") {
    lag.suspensions = 0;
    CHECK(count_waits() == 16);  // one is refilled while the 15 are spent
    snake.due_at = Tick{200};
    for (int tick = 0; tick < 3 * ticks_per_second; ++tick) judge();
    snake.due_at = Tick{100};
    CHECK(count_waits() == 6);
}

TEST_CASE_FIXTURE(DueSnake, "a suspended snake resumes once its client has acknowledged that, with a full budget") {
    count_waits();
    snake.state = SnakeState::suspended;
    snake.stops = 1;
    gate.steer({{1, 0}, Step{20}});
    CHECK(judge() == std::nullopt);
    gate.steer({{1, 1}, Step{10}});
    CHECK(judge() == Command{command::Resume{}});
    snake.state = SnakeState::moving;
    CHECK(count_waits() == 16);
}

TEST_CASE_FIXTURE(DueSnake, "with no waits or suspensions a snake steps on with the turns that it has") {
    lag = {.wait_ticks = 0, .suspensions = 0};
    CHECK(judge() == std::nullopt);
    gate.steer({{1, 0}, Step{10}, {{Step{11}, Direction::up}}});
    CHECK(judge() == Command{Turn{{}, Direction::up}});
}

}  // namespace snake
