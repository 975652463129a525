// One tick among several snakes: who dies, of what, and what is left of them.
#include "tests/game/sketch.hpp"

namespace snake {

using event::Died;

TEST_CASE("chasing a tail is legal") {
    SUBCASE("another's") {
        Sketch game{{">>A>>B."}};
        game.tick();
        CHECK(game.picture() == Drawing{".>>A>>B"});
    }
    SUBCASE("its own") {
        Sketch game{{">v", "A<"}};
        game.step(Direction::up);
        CHECK(game.picture() == Drawing{"Av", "^<"});
    }
    SUBCASE("that of a snake that dies in the same tick") {
        Sketch game{{">>A>>B#"}};
        game.tick();
        CHECK(game.picture() == Drawing{".>>A..#"});
    }
}

TEST_CASE("a tail stays put when its snake is about to eat, is in TRON mode or is not due") {
    const auto outcome = [](const Drawing& drawing, auto&& prepare) {
        Sketch game{drawing};
        prepare(game.snake(b));
        game.tick();
        return game.death(a);
    };
    const Died crash{a, Cause::ran_into, b, 10};
    CHECK(outcome({">>A>>B*"}, [](Snake&) {}) == crash);
    CHECK(outcome({">>A>>B@@"}, [](Snake&) {}) == crash);
    CHECK(outcome({">>A>>B."}, [](Snake& snake) { snake.pace.tron = true; }) == crash);
    CHECK(outcome({">>A>>B."}, [](Snake& snake) { snake.due_at = next(snake.due_at); }) == crash);
}

TEST_CASE("a head dies on a wall") {
    Sketch ring{{"#A<<"}, Mode::arena, {2, 10}};
    ring.tick();
    CHECK(ring.death(a) == Died{a, Cause::wall});
    CHECK(ring.picture() == Drawing{"#..."});
}

TEST_CASE("a head dies on its own body, and nobody gains") {
    Sketch game{{">>v", ".A<"}};
    game.step(Direction::up);
    CHECK(game.death(a) == Died{a, Cause::self});
    CHECK(game.seat(a).score == 0);
}

TEST_CASE("a head dies on another snake, which gains 10") {
    Sketch game{{"...v", ">>Av", "...B", "...."}};
    game.tick();
    CHECK(game.picture() == Drawing{"....", "...v", "...v", "...B"});
    CHECK(game.death(a) == Died{a, Cause::ran_into, b, 10});
    CHECK(game.seat(b).score == 10);
}

TEST_CASE("a snake that dies in this tick is still solid") {
    Sketch game{{"...v", ">>Av", "...B", "...#"}};
    SUBCASE("on a wall") { game.tick(); }
    SUBCASE("by leaving") { game.tick({command::Leave{b}}); }
    CHECK_FALSE(game.alive(b));
    CHECK(game.death(a).value().cause == Cause::ran_into);
}

TEST_CASE("entering a moving head from the front kills both, whatever their lengths") {
    Sketch game{{">>AB<"}};
    SUBCASE("both are due") {}
    SUBCASE("one is not due") { game.snake(b).due_at = Tick{105}; }
    game.tick();
    CHECK(game.death(a) == Died{a, Cause::head_on, b, 10});
    CHECK(game.death(b) == Died{b, Cause::head_on, a, 10});
}

TEST_CASE("entering a head from the side, or one that turns away, kills only the one who enters") {
    Sketch side{{"...v", ">>AB", "...."}};
    side.tick();
    CHECK(side.picture() == Drawing{"....", "...v", "...B"});

    Sketch away{{">>AB<", "....."}};
    away.tick({Turn{b, Direction::down}});
    CHECK(away.picture() == Drawing{"...v.", "...B."});
}

TEST_CASE("a waiting snake dies in a head-on, and gains nothing") {
    Sketch game{{">>AB<"}};
    game.tick({command::Wait{b}});
    CHECK(game.death(a) == Died{a, Cause::head_on, b, 0});
    CHECK(game.death(b) == Died{b, Cause::head_on, a, 10});
}

TEST_CASE("a starting or suspended snake is solid, is not killed from the front, and gains nothing") {
    Sketch game{{">>AB<"}};
    game.tick({command::Wait{a}, command::Suspend{b}});
    SUBCASE("suspended") {}
    SUBCASE("starting") { game.tick({command::Wait{a}, command::Resume{b}}); }
    game.tick();
    CHECK(game.picture() == Drawing{"...B<"});
    CHECK(game.death(a) == Died{a, Cause::ran_into, b, 0});
    CHECK(game.seat(b).score == 0);
}

TEST_CASE("of heads entering one free cell only a strictly longest lives, and it takes what lies there") {
    SUBCASE("one is longer") {
        Sketch game{{">A*B<<"}};
        game.tick();
        CHECK(game.picture() == Drawing{"..B<<<"});
        CHECK(game.death(a) == Died{a, Cause::head_on, b, 10});
        CHECK(game.seat(b).score == 10 + 5);
    }
    SUBCASE("they are equal") {
        Sketch game{{">A*B<"}};
        game.tick();
        CHECK(game.picture() == Drawing{"..*.."});
    }
    SUBCASE("the two longest of three are equal") {
        Sketch game{{">>A.B<<", "...C...", "...^..."}};
        game.tick();
        CHECK(game.seen<Died>().size() == 3);
    }
    SUBCASE("the cell is one that a tail leaves") {
        Sketch game{{">AvB<<", "..C...", "......"}};
        game.tick();
        CHECK(game.picture() == Drawing{"..B<<.", "..v...", "..C..."});
    }
}

TEST_CASE("of two on the halves of one bug a strictly longest takes it, else neither") {
    Sketch unequal{{">A@@B<<"}};
    unequal.tick();
    CHECK(unequal.picture() == Drawing{".>AB<<<"});
    CHECK(unequal.seat(a).score == 0);
    CHECK(unequal.snake(b).pace.tron);

    Sketch equal{{">A@@B<"}};
    equal.tick();
    CHECK(equal.picture() == Drawing{".>AB<."});
    CHECK(equal.seen<event::Ate>().empty());
}

TEST_CASE("a player who leaves dies of that, and frees the seat") {
    Sketch game{{">>A"}};
    game.tick({command::Leave{a}});
    CHECK(game.death(a) == Died{a, Cause::left});
    CHECK(game.seat(a) == Seat{});
}

TEST_CASE("every fourth cell of a dead snake becomes food") {
    Sketch game{{">>>>>>>>A#", ">B........"}};
    game.tick();
    CHECK(game.picture() == Drawing{".*...*...#", ".>B......."});
}

TEST_CASE("a dead snake's cell becomes food even if a head died on it, but not if a chaser took it") {
    Sketch crash{{".>>v", "..A<"}};
    crash.step(Direction::up);
    CHECK(crash.picture() == Drawing{"..*.", "...."});

    Sketch chase{{">B>>>A#"}};
    chase.tick();
    CHECK(chase.picture() == Drawing{".>B...#"});
}

TEST_CASE("only the part of a body inside the wall becomes food") {
    Sketch game{{">>>>>>>A#"}, Mode::arena, {0, 10}};
    game.world.board.set_ground({2, 10}, Ground::portal);
    game.tick();
    CHECK(game.picture() == Drawing{"..O.*...#"});
}

TEST_CASE("a dead snake leaves at most 8 food, and none once the board holds twice its usual") {
    const auto food_left_among = [](std::uint16_t rivals) {
        Sketch game{{std::string(43, '>') + "A#"}, Mode::arena, {3, 3}};
        std::vector<Command> joins;
        for (SeatId id = b; id.value <= rivals; ++id.value) joins.emplace_back(command::Join{id, "rival"});
        joins.emplace_back(command::Wait{a});
        game.tick(joins);
        game.idle(5);
        const std::size_t before = game.world.food.size();
        game.tick();
        return std::pair{before, game.world.food.size()};
    };
    CHECK(food_left_among(12) == std::pair<std::size_t, std::size_t>{13, 13 + 8});
    CHECK(food_left_among(3) == std::pair<std::size_t, std::size_t>{4, 2 * 3});
}

}  // namespace snake
