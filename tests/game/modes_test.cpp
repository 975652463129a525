// The four modes, and the rounds that they are played in.
#include <set>

#include "shared/game/placement.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

constexpr Day new_year = std::chrono::year{2028} / 1 / 1;  // of a leap year

bool ended(const Table& table) { return table.world.round.phase == Phase::results; }

// Moves the round's start back, so that its time is up at the next tick.
void run_out_of_time(Table& table) {
    table.world.tick = table.world.round.began_at + table.world.setup.round_length;
    table.tick();
}

void crash(Table& table) {
    while (table.alive(a)) table.step();
}

int reachable_from(const Board& board, Cell start) {
    std::vector<bool> seen(board.area());
    int count = 0;
    for (std::vector<Cell> open{start}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        if (seen[board.index(cell)] || board.at(cell).ground == Ground::wall) continue;
        seen[board.index(cell)] = true;
        ++count;
        for (const Direction side : all_directions) open.push_back(board.neighbour(cell, side));
    }
    return count;
}

}  // namespace

TEST_CASE("arena: a player drops in at any time") {
    Table table{{}, 0};
    table.run(2000);
    table.tick({command::Join{c, "late"}});
    table.tick();
    CHECK(table.alive(c));
}

TEST_CASE("arena: a snake respawns 60 ticks after death, with its score kept and all else as new") {
    Sketch game{{">>>>>>A*#"}};
    game.snake(a).eaten = 12;
    crash(game);
    game.run(59);
    CHECK_FALSE(game.alive(a));
    game.tick();
    CHECK(game.seat(a).score == 7);
    CHECK(game.seat(a).life == 2);
    CHECK(game.snake(a).length == 5);
    CHECK(game.snake(a).eaten == 0);
    CHECK(game.snake(a).pace == Pace{8, false});
}

TEST_CASE("arena: a seat that is held for an absent player does not respawn") {
    Sketch game{{">A#"}};
    game.tick({command::SetPresence{a, true}});
    game.run(200);
    CHECK_FALSE(game.alive(a));
    game.tick({command::SetPresence{a, false}});
    game.tick();
    CHECK(game.alive(a));
}

TEST_CASE("arena: after 180 s the highest score wins, alive or not, and a tie is a draw") {
    Sketch game{{">>>A", "....", "..>B", "...."}};
    game.seat(a).score = 30;
    game.seat(c) = {.taken = true, .away = true, .score = 31};
    std::optional<SeatId> winner = c;
    SUBCASE("a lead") {}
    SUBCASE("a tie") {
        game.seat(b).score = 31;
        winner.reset();
    }
    run_out_of_time(game);
    CHECK(ended(game));
    CHECK(game.world.round.winner == winner);
}

TEST_CASE("a round lasts 180 s, its results show for 5 s, and the next starts by itself with no scores") {
    Table table{{}, 1};
    table.seat(a).score = 9;
    table.run(5399);
    CHECK_FALSE(ended(table));
    table.tick();
    REQUIRE(ended(table));
    table.run(149);
    CHECK(ended(table));
    table.tick();
    CHECK(table.world.round.number == 2);
    CHECK_FALSE(ended(table));
    CHECK(table.seat(a).score == 0);
}

TEST_CASE("nothing moves while the results show") {
    Sketch game{{">>A."}};
    run_out_of_time(game);
    game.run(100);
    CHECK(game.picture() == Drawing{">>A."});
}

TEST_CASE("a player who makes no turn for three lives watches until the next key press") {
    Table table{{}, 1};
    const auto live_a_life = [&](bool turning) {
        REQUIRE(table.alive(a));
        if (turning) table.step(clockwise(table.snake(a).heading));
        crash(table);
        table.run(61);
    };
    for (const bool turning : {false, false, true, false, false, false}) live_a_life(turning);
    table.run(100);
    CHECK_FALSE(table.alive(a));
    table.tick({command::Wake{a}});
    table.tick();
    CHECK(table.alive(a));
}

TEST_CASE("survival and tron: everyone starts at once, evenly spaced") {
    for (const Mode mode : {Mode::survival, Mode::tron}) {
        for (const int players : {2, 3, 4, 5, 6, 7, 9, 12, 16, 17, 64, 250, 1024}) {
            CAPTURE(players);
            const auto seats = static_cast<std::uint16_t>(players);
            const Table table{{.mode = mode, .width = 0, .height = 0, .seats = seats}, players};
            CHECK(table.world.round.spawns == players);
            std::set<int> rows;
            for_each_snake(table.world, [&](SeatId /*id*/, const Snake& snake) { rows.insert(snake.head.y); });
            std::set<int> gaps{0};
            for (auto row = rows.begin(); std::next(row) != rows.end(); ++row) gaps.insert(*std::next(row) - *row);
            CHECK(gaps.size() <= 3);  // the zero, and a spacing rounded either way
        }
    }
}

TEST_CASE("survival and tron: there is one life, and late arrivals watch until the next round") {
    for (const Mode mode : {Mode::survival, Mode::tron}) {
        Table table{{.mode = mode}, 3};
        const SeatId late{3};
        table.tick({command::Join{late, "late"}});
        table.idle(45);
        while (table.alive(a)) table.tick({command::Wait{b}, command::Wait{c}});
        table.idle(100);
        CHECK_FALSE(ended(table));
        CHECK(table.world.round.spawns == 3);
        table.tick({command::Leave{c}});
        while (!ended(table)) table.tick();
        table.run(150 + 1);
        CHECK((table.alive(a) && table.alive(late)));
    }
}

TEST_CASE("survival and tron: the last snake wins, and none or only a suspended one is a draw") {
    for (const Mode mode : {Mode::survival, Mode::tron}) {
        const auto winner_after = [&](const Drawing& drawing, const std::vector<Command>& commands) {
            Sketch game{drawing, mode};
            game.tick(commands);
            game.tick();
            REQUIRE(ended(game));
            return game.world.round.winner;
        };
        CHECK(winner_after({">>>A#", ">B..."}, {}) == b);
        CHECK(winner_after({">>>A#", ">B#.."}, {}) == std::nullopt);
        CHECK(winner_after({">>>A#", ">B..."}, {command::Suspend{b}}) == std::nullopt);
    }
}

TEST_CASE("survival and tron: a round begun with one snake ends at its death") {
    for (const Mode mode : {Mode::survival, Mode::tron}) {
        Table table{{.mode = mode}, 1};
        crash(table);
        CHECK_FALSE(ended(table));
        table.tick();
        CHECK(ended(table));
    }
}

TEST_CASE("survival and tron: a snake is out after 5 s of suspension in a round, countdowns included") {
    for (const Mode mode : {Mode::survival, Mode::tron}) {
        Table table{{.mode = mode}, 3};
        table.idle(44);
        table.tick({command::Suspend{a}});
        table.idle(29);
        table.tick({command::Resume{a}});
        table.idle(44);
        table.tick({command::Suspend{a}});
        table.idle(150 - 30 - 45 - 1);
        REQUIRE(table.alive(a));
        table.idle(1);
        CHECK(table.death(a) == event::Died{a, Cause::left});
    }
}

TEST_CASE("arena: a snake is out after 30 s of suspension") {
    Table table{{}, 1};
    table.run(44);
    table.tick({command::Suspend{a}});
    table.run(899);
    REQUIRE(table.alive(a));
    table.tick();
    CHECK(table.death(a) == event::Died{a, Cause::left});
}

TEST_CASE("survival: at 180 s the longest wins whatever the scores, and equals draw") {
    Sketch unequal{{">>A", ".>B"}, Mode::survival};
    unequal.seat(b).score = 100;
    CHECK(unequal.world.setup.round_length == std::chrono::seconds{180});
    run_out_of_time(unequal);
    CHECK(unequal.world.round.winner == a);

    Sketch equal{{">>A", ">>B"}, Mode::survival};
    run_out_of_time(equal);
    CHECK((ended(equal) && !equal.world.round.winner));
}

TEST_CASE("tron: every tail stays put, the interval is 4, and there is no food, hunger or time limit") {
    Table table{{.mode = Mode::tron}, 2};
    const Cell tail = table.snake(a).tail;
    table.step();
    CHECK(table.step() == 4);
    CHECK(table.snake(a).tail == tail);
    CHECK(table.snake(a).length == 7);
    table.idle(6000);
    CHECK((table.alive(a) && !ended(table)));
    table.tick({command::Leave{b}});
    CHECK(table.seen<event::FoodAppeared>().empty());
}

TEST_CASE("daily: it is played alone on 30x30, whatever the host's settings") {
    const Setup setup = complete({.mode = Mode::daily, .width = 99, .seats = 8, .hunger = Ticks{0}, .bug_percent = 0});
    CHECK(setup == Setup{.mode = Mode::daily, .width = 30, .height = 30, .seats = 1, .round_length = Ticks{36'000}});
}

TEST_CASE("daily: a round ends at death, on a full board or after 36,000 ticks") {
    Sketch game{{">A.#"}, Mode::daily};
    game.tick();
    CHECK_FALSE(ended(game));
    SUBCASE("death") {
        crash(game);
        game.tick();
    }
    SUBCASE("a full board") {
        for (int place = 0; place < 24 * 24; ++place) {
            const Cell cell = cell_at(3 + (place % 24), 3 + (place / 24));
            if (!game.world.board.at(cell).solid()) game.world.board.set_ground(cell, Ground::wall);
        }
        game.tick();
    }
    SUBCASE("time") { run_out_of_time(game); }
    CHECK(ended(game));
}

TEST_CASE("daily: each date of a year has its own board, with every cell reachable and the start clear") {
    std::set<std::vector<Cell>> boards;
    for (std::chrono::days day{0}; day.count() < 366; ++day) {
        Table table{{.mode = Mode::daily}, 1, seed_of(new_year + day)};
        const World& world = table.world;
        CHECK(world.walls.size() >= 9);
        CHECK(reachable_from(world.board, table.snake(a).head) == (24 * 24) - static_cast<int>(world.walls.size()));
        for (int steps = 0; steps < 8; ++steps) table.step();
        CHECK(table.alive(a));
        boards.insert(world.walls);
    }
    CHECK(boards.size() == 366);
}

TEST_CASE("daily: the date seeds the food, so players who take different ways find it in the same places") {
    const auto food_for = [](Direction first_turn, int dawdle) {
        Table table{{.mode = Mode::daily}, 1, seed_of(new_year)};
        table.step(first_turn);
        for (int meal = 0; meal < 3; ++meal) {
            table.idle(dawdle);
            remove_food(table.world, table.world.food.at(0));
            table.idle(1);
        }
        return table.seen<event::FoodAppeared>();
    };
    CHECK(food_for(Direction::up, 0).size() == 4);
    CHECK(food_for(Direction::up, 0) == food_for(Direction::down, 17));
}

}  // namespace snake
