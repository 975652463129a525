#include <doctest/doctest.h>

#include "client/netcode/prediction_smoother.hpp"
#include "tests/netcode/one_snake.hpp"

namespace snake {
namespace {

struct Smoothing {
    World world = world_with_one_snake();
    NetworkStats stats;
    Prediction prediction{stats};
    PredictionSmoother smoother;

    Smoothing() {
        prediction.reconcile(world, SeatId{});
        draw(1, 0);
    }

    Correction draw(double own_time, double elapsed) {
        while (prediction.step_due(world, Tick{static_cast<std::uint32_t>(own_time)}))
            prediction.settle_step(world.board);
        return smoother.follow(world, world, SeatId{}, prediction, FineTicks{own_time}, FineTicks{elapsed});
    }

    void confirm(const Delta& delta) {
        apply(world, delta);
        prediction.reconcile(world, SeatId{});
    }

    // The columns of the drawn ends.
    [[nodiscard]] double head() const { return smoother.drawn().path[1].x + smoother.drawn().head_fill; }
    [[nodiscard]] double tail() const { return smoother.drawn().path.back().x + 1.0 - smoother.drawn().tail_fill; }
};

}  // namespace

TEST_CASE_FIXTURE(Smoothing, "the drawn snake slides evenly through its steps, and keeps its length") {
    CHECK(head() == 10);
    const double length = head() - tail();
    for (int half_ticks = 0; half_ticks < 30; ++half_ticks) {
        CHECK(draw(10 + (half_ticks / 2.0), 0.5) == Correction::none);
        CHECK(head() == doctest::Approx(10 + (half_ticks / 8.0)));
        CHECK(head() - tail() == doctest::Approx(length));
    }
}

TEST_CASE_FIXTURE(Smoothing,
                  "after a jump of the prediction the head is at most two steps behind, at twice the speed") {
    draw(26, 0);
    CHECK(head() == 12);
    draw(27, 1);
    CHECK(head() == 12.5);
    draw(26, 0);
    CHECK(head() == 12.5);  // a clock that steps back does not take it along
}

TEST_CASE_FIXTURE(Smoothing, "the eyes turn with the key, before the head does") {
    draw(11, 1);
    prediction.press(Direction::up);
    draw(11, 0);
    CHECK(smoother.drawn().eyes == Direction::up);
    CHECK(smoother.drawn().path.front() == Cell{11, 10});
}

TEST_CASE_FIXTURE(Smoothing, "the head goes back for a rival that turns out to be in its way") {
    draw(24, 24);
    CHECK(head() == 13.5);
    const SeatId rival{1};
    confirm({.events = {event::Joined{rival, "bob"},
                        event::Spawned{rival, {13, 8}, Direction::up, 5, {.interval = 4}, Ticks{90}, Ticks{900}}}});
    CHECK(draw(24, 0) == Correction::rival);
    CHECK(head() == 12);
    CHECK(draw(28, 4) == Correction::none);
    CHECK(head() == 12);
}

TEST_CASE_FIXTURE(Smoothing, "a suspension returns the head to its confirmed cell") {
    draw(24, 24);
    confirm({.events = {event::Suspended{SeatId{}}}});
    CHECK(draw(25, 1) == Correction::suspension);
    CHECK(head() == 10);
    CHECK(smoother.drawn().state == SnakeState::suspended);
}

}  // namespace snake
