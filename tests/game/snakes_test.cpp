// The board, and a snake on its own: its start, its speed, its turns and its hunger.
#include "shared/game/placement.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

void check_start(const World& world, SeatId id, const Snake& snake) {
    const Board& board = world.board;
    CHECK(snake.length == 5);
    Cell cell = snake.tail;
    for (int place = 0; place < 5 + 8; ++place, cell = board.neighbour(cell, snake.heading)) {
        const bool its_own = board.at(cell).thing == Thing::snake && board.at(cell).owner == id.value;
        CHECK((board.inside_wall(cell) && (place < 5 ? its_own : board.at(cell).empty())));
    }
    for_each_snake(world, [&](SeatId other, const Snake& rival) {
        const int steps = std::abs(rival.head.x - snake.head.x) + std::abs(rival.head.y - snake.head.y);
        CHECK((other == id || steps > 6));
    });
}

}  // namespace

TEST_CASE("the wall ring runs two cells in from the edge, with a lane outside it") {
    const Drawing top_left{".....", ".....", "..###", "..#..", "..#.."};
    const Drawing bottom_right{"..#..", "..#..", "###..", ".....", "....."};
    const Drawing blank{".....", ".....", ".....", ".....", "....."};
    CHECK(Sketch{blank, Mode::arena, {0, 0}}.picture() == top_left);
    CHECK(Sketch{blank, Mode::arena, {47, 27}}.picture() == bottom_right);
}

TEST_CASE("the board wraps at its edges") {
    const Board board{52, 32};
    CHECK(board.neighbour({0, 5}, Direction::left) == Cell{51, 5});
    CHECK(board.neighbour({51, 5}, Direction::right) == Cell{0, 5});
    CHECK(board.neighbour({5, 0}, Direction::up) == Cell{5, 31});
    CHECK(board.neighbour({5, 31}, Direction::down) == Cell{5, 0});
}

TEST_CASE("the board is 52x32, and past 16 seats grows to about 100 cells a seat unless a size is given") {
    for (std::uint16_t seats = 1; seats <= max_seats; ++seats) {
        const Setup setup = complete({.width = 0, .height = 0, .seats = seats});
        if (seats <= 16) {
            CHECK(Cell{setup.width, setup.height} == Cell{52, 32});
        } else {
            CHECK(std::abs((setup.width * setup.height / seats) - 100) <= 3);
        }
    }
    CHECK(complete({.width = 40, .height = 25, .seats = 100}).width == 40);
}

TEST_CASE("a room has at most 1,024 seats and 1,024 cells a side") {
    CHECK_NOTHROW(World({.width = 1024, .height = 1024, .seats = 1024}));
    CHECK_THROWS_AS(World({.width = 1025}), InvalidState);
    CHECK_THROWS_AS(World({.height = 1025}), InvalidState);
    CHECK_THROWS_AS(World({.seats = 1025}), InvalidState);
}

TEST_CASE("a snake starts inside the wall, 5 long and straight, with 8 free cells ahead and no head within 6 steps") {
    for (const Mode mode : all_modes) {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            Table table{{.mode = mode}, 16, seed};
            CHECK(table.alive(a));
            for_each_snake(table.world, [&](SeatId id, const Snake& snake) { check_start(table.world, id, snake); });
        }
    }
}

TEST_CASE("a new snake stands through a 45-tick countdown") {
    Table table{{}, 1};
    CHECK(table.snake(a).state == SnakeState::starting);
    CHECK(table.step() == 45);
    CHECK(table.snake(a).state == SnakeState::moving);
}

TEST_CASE("a snake with no safe place tries again each tick") {
    Table table{{}, 0};
    const auto fill_rows = [&](Thing thing) {
        for (int x = 3; x < 49; ++x) {
            for (int y = 3; y < 29; ++y) {
                const Cell cell = cell_at(x, y);
                if ((x + y) % 4 == 0 && table.world.board.at(cell).thing != Thing::food)
                    table.world.board.put(cell, thing);
            }
        }
    };
    fill_rows(Thing::bug);
    table.tick({command::Join{a, "late"}});
    table.run(20);
    CHECK_FALSE(table.alive(a));
    fill_rows(Thing::nothing);
    table.tick();
    CHECK(table.alive(a));
}

TEST_CASE("a snake steps every max(3, 8 - eaten / 4) ticks, and its level is 1 + eaten / 5") {
    const std::vector<std::array<int, 3>> eaten_interval_level{{1, 8, 1},  {3, 8, 1},  {4, 7, 1},  {5, 7, 2}, {8, 6, 2},
                                                               {12, 5, 3}, {19, 4, 4}, {20, 3, 5}, {40, 3, 9}};
    for (const auto& [eaten, interval, level] : eaten_interval_level) {
        Sketch game{{">>A"}};
        game.world.setup.bug_percent = 0;
        game.snake(a).eaten = static_cast<std::uint32_t>(eaten - 1);
        game.feed();
        CHECK(game.step() == interval);
        CHECK(level_of(game.snake(a)) == level);
    }
}

TEST_CASE("each snake counts from its own last step") {
    Sketch game{{">>A..", ">>B.."}};
    game.tick({command::Wait{b}});
    game.run(8);
    CHECK(game.picture() == Drawing{"..>>A", ".>>B."});
    game.tick();
    CHECK(game.picture() == Drawing{"..>>A", "..>>B"});
}

TEST_CASE("a step takes one turn, and ignores a reversal or a repeat") {
    Sketch game{{"....", ">>A.", "...."}};
    SUBCASE("two turns") {
        game.tick({Turn{a, Direction::up}, Turn{a, Direction::left}});
        CHECK(game.picture() == Drawing{"..A.", ".>^.", "...."});
    }
    SUBCASE("a reversal") {
        game.tick({Turn{a, Direction::left}});
        CHECK(game.picture() == Drawing{"....", ".>>A", "...."});
    }
    SUBCASE("a repeat does not use up the turn") {
        game.tick({Turn{a, Direction::right}, Turn{a, Direction::down}});
        CHECK(game.picture() == Drawing{"....", ".>v.", "..A."});
    }
}

TEST_CASE("a snake starves after 900 ticks of play without food or a bug") {
    Sketch game{{">>A"}};
    game.idle(500);
    SUBCASE("food") { game.feed(); }
    SUBCASE("a bug") { game.feed_bug(); }
    game.idle(899);
    REQUIRE(game.alive(a));
    game.idle(1);
    CHECK(game.death(a) == event::Died{a, Cause::starved});
}

TEST_CASE("countdowns and suspension do not count toward hunger") {
    Table table{{}, 1};
    table.idle(45 + 100);
    table.tick({command::Suspend{a}});
    table.run(300);
    table.tick({command::Resume{a}});
    table.idle(45);
    CHECK(hunger_left(table.world, table.snake(a)) == Ticks{799});
    table.idle(798);
    REQUIRE(table.alive(a));
    table.idle(1);
    CHECK(table.death(a) == event::Died{a, Cause::starved});
}

TEST_CASE("a meal in the very tick of starving saves the snake") {
    Sketch game{{">>A"}};
    game.idle(899);
    game.feed();
    CHECK(game.alive(a));
}

TEST_CASE("the return from a pause gives every snake a countdown, at no cost in hunger") {
    Sketch game{{">>A", ">>B"}};
    game.tick({command::Unpause{}});
    CHECK(game.step() == 45);
    CHECK(game.snake(b).steps == Step{1});
    CHECK(hunger_left(game.world, game.snake(a)) == Ticks{899});
}

}  // namespace snake
