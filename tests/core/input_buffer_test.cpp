#include "server/core/input_buffer.hpp"
#include "tests/netcode/one_snake.hpp"

#include <doctest/doctest.h>

namespace snake {
namespace {

// A snake at (10, 10) whose step 11 is due, and stays so.
struct DueSnake {
    World world = world_with_one_snake();
    Snake& snake = *world.seats[0].snake;
    InputBuffer buffer;
    LagSettings lag;

    DueSnake() {
        world.tick = Tick{99};
        snake.state = SnakeState::moving;
        snake.steps = Step{10};
    }

    void receive(const TurnInput& turn_input, Ticks behind = {}) { buffer.receive(turn_input, world.tick - behind); }

    std::optional<Command> command_for(std::uint32_t life = 1) {
        world.seats[0].life = life;
        return buffer.command_for(world, {}, lag);
    }

    int count_waits() {
        int waits = 0;
        while (command_for() == Command{command::Wait{}}) ++waits;
        return waits;
    }
};

}  // namespace

TEST_CASE_FIXTURE(DueSnake, "a settled step is taken with its own turn and no other") {
    receive({{1, 0}, Step{12}, {{Step{10}, Direction::down}, {Step{12}, Direction::up}}});
    CHECK(command_for() == std::nullopt);
    snake.steps = Step{11};
    CHECK(command_for() == Command{Turn{{}, Direction::up}});
}

TEST_CASE_FIXTURE(DueSnake, "a step that is not settled waits, even if its turn is known") {
    receive({{1, 0}, Step{10}, {{Step{11}, Direction::up}}});
    CHECK(command_for() == Command{command::Wait{}});
}

TEST_CASE_FIXTURE(DueSnake, "settled never falls within an epoch") {
    receive({{1, 0}, Step{11}});
    receive({{1, 0}, Step{3}});
    CHECK(command_for() == std::nullopt);
}

TEST_CASE_FIXTURE(DueSnake, "input from an earlier life or from before a suspension is ignored") {
    receive({{1, 0}, Step{99}});
    CHECK(command_for(2) == Command{command::Wait{}});
    snake.stops = 1;
    CHECK(command_for(1) == Command{command::Wait{}});
}

TEST_CASE_FIXTURE(DueSnake, "the budget is 15 waits, and refills at 2 a second") {
    lag.suspensions = 0;
    CHECK(count_waits() == 16);  // one is refilled while the 15 are spent
    snake.due_at = Tick{200};
    for (int tick = 0; tick < 3 * ticks_per_second; ++tick) command_for();
    snake.due_at = Tick{100};
    CHECK(count_waits() == 6);
}

TEST_CASE_FIXTURE(DueSnake, "a suspended snake resumes once its client has acknowledged that, with a full budget") {
    count_waits();
    snake.state = SnakeState::suspended;
    snake.stops = 1;
    receive({{1, 0}, Step{20}});
    CHECK(command_for() == std::nullopt);
    receive({{1, 1}, Step{10}});
    CHECK(command_for() == Command{command::Resume{}});
    snake.state = SnakeState::moving;
    CHECK(count_waits() == 16);
}

TEST_CASE_FIXTURE(DueSnake, "with no waits or suspensions a snake steps on with the turns that it has") {
    lag = {.wait_ticks = 0, .suspensions = 0};
    CHECK(command_for() == std::nullopt);
    receive({{1, 0}, Step{10}, {{Step{11}, Direction::up}}});
    CHECK(command_for() == Command{Turn{{}, Direction::up}});
}

}  // namespace snake
