// The mode `paint`.
#include "shared/game/modes/paint.hpp"

#include "shared/game/keyframe.hpp"
#include "tests/game/bot_game.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

// The floor from the drawing's corner on: a letter for each seat's paint.
Drawing floor_of(const World& world, int width, int height) {
    Drawing drawing{};
    for (int y = 0; y < height; ++y) {
        std::string& row = drawing.rows.emplace_back();
        for (int x = 0; x < width; ++x) {
            const std::optional<SeatId> owner = world.floor.owner(world.board.index(cell_at(10 + x, 10 + y)));
            row += owner ? static_cast<char>('a' + owner->value) : '.';
        }
    }
    return drawing;
}

struct Painting : Sketch {
    Painting(const Drawing& snakes, const Drawing& floor) : Sketch{snakes, Mode::paint} {
        for (std::size_t y = 0; y < floor.rows.size(); ++y) {
            for (std::size_t x = 0; x < floor.rows[y].size(); ++x) {
                const char owner = floor.rows[y][x];
                if (owner != '.')
                    paint_cell(world, cell_at(10 + static_cast<int>(x), 10 + static_cast<int>(y)),
                               SeatId{static_cast<std::uint16_t>(owner - 'a')});
            }
        }
    }

    // The step of seat `a`, while the others wait, and the tick in which a loop fills.
    void close_loop() {
        for (int ticks = 0; ticks < 2; ++ticks) tick({command::Wait{b}});
    }
};

}  // namespace

TEST_CASE("a step takes the floor from whoever had it, with no event, and the score is the cells") {
    Painting game{{">A..", "....", ">B.."}, {"..b.", "..b."}};
    game.close_loop();
    CHECK(floor_of(game.world, 4, 2) == Drawing{"..a.", "..b."});
    CHECK(game.seat(a).score == 1);
    CHECK(game.seat(b).score == 1);
    CHECK(game.seen<event::Filled>().empty());
}

TEST_CASE("a closed loop fills in one event, over a rival's paint and round a wall") {
    Painting game{{">A...", "...#.", ".....", ".....", ">B..."}, {"aa.aa", "a.b.a", "a...a", "aaaaa"}};
    game.close_loop();
    CHECK(floor_of(game.world, 5, 4) == Drawing{"aaaaa", "aaa.a", "aaaaa", "aaaaa"});
    CHECK(game.seen<event::Filled>().size() == 1);
    CHECK(game.seat(a).score == 19);
    CHECK(game.seat(b).score == 0);
}

TEST_CASE("a loop stays empty while it is open, even at a corner, or has a rival's head in it") {
    Drawing snakes{">A...", ".....", ".....", ".....", ">B..."};
    Drawing floor{"aa.aa", "a...a", "a...a", "aaaaa"};
    SUBCASE("a corner") { floor.rows[3] = "aaaa."; }
    SUBCASE("a head") { snakes = {">A...", ".....", ".>B.."}; }
    Painting game{snakes, floor};
    game.close_loop();
    CHECK(floor_of(game.world, 5, 2) == Drawing{"aaaaa", "a...a"});
}

TEST_CASE("teammates close a loop together, and a teammate's head is no obstacle") {
    Painting game{{">A...", ".....", ".>B.."}, {"aa.bb", "a...b", "a...b", "aabbb"}};
    game.world.setup.teams = 2;
    game.close_loop();
    CHECK(floor_of(game.world, 5, 4) == Drawing{"aaabb", "aaaab", "aaaab", "aabbb"});
}

TEST_CASE("paint outlasts a death, which pays no bounty, and goes with a player who leaves") {
    Painting game{{"...v", ">>Av", "...v", "...B"}, {"aa.."}};
    game.tick();
    CHECK_FALSE(game.alive(a));
    CHECK(game.seat(a).score == 2);
    CHECK(game.seat(b).score == 1);
    game.tick({command::Leave{a}});
    CHECK(floor_of(game.world, 2, 1) == Drawing{".."});
}

TEST_CASE("through a game of bots each score is that seat's cells, and a keyframe holds the floor") {
    BotGame game{{.mode = Mode::paint, .width = 34, .height = 22, .seats = 4, .round_length = Ticks{1800}, .teams = 2},
                 1};
    game.mischief_percent = 20;
    int fills = 0;
    while (!game.over()) {
        for (const Event& event : game.tick().events) fills += std::holds_alternative<event::Filled>(event) ? 1 : 0;
        std::array<std::uint32_t, 4> cells{};
        for (std::size_t index = 0; index < game.world.floor.area(); ++index) {
            if (const auto owner = game.world.floor.owner(index)) ++cells.at(owner->value);
        }
        for (std::size_t seat = 0; seat < cells.size(); ++seat) REQUIRE(game.world.seats[seat].score == cells[seat]);
    }
    CHECK(fills > 5);
    CHECK(restore(keyframe_of(game.world)) == game.world);
}

TEST_CASE("a board for paint has at most 256 cells a side") {
    CHECK(complete({.mode = Mode::paint, .width = 1024, .height = 100}).width == 256);
    CHECK_THROWS_AS(World({.mode = Mode::paint, .width = 257}), InvalidState);
}

}  // namespace snake
