// Food, bugs, TRON mode and portals.
#include "shared/game/placement.hpp"
#include "tests/game/bot_game.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

constexpr int meals = 1000;

// How many of a thousand meals, each with a seed of its own, leave a world that `counts`.
int meals_where(const Drawing& drawing, std::uint32_t eaten, auto&& counts) {
    Sketch game{drawing, Mode::arena, {2, 10}};
    game.snake(a).eaten = eaten;
    const World before = game.world;
    int count = 0;
    for (std::uint64_t seed = 0; seed < meals; ++seed) {
        game.world = before;
        game.rng = Rng{seed};
        game.tick();
        if (counts(game.world)) ++count;
    }
    return count;
}

bool near_percent(int count, int percent) { return std::abs(count - (percent * meals / 100)) <= 35; }

}  // namespace

TEST_CASE("the board holds one food a snake, at least one, inside the wall") {
    for (const int players : {0, 1, 7}) {
        const Table table{{}, players};
        CHECK(table.world.food.size() == std::max(1, players));
        for (const Cell food : table.world.food) CHECK(table.world.board.inside_wall(food));
    }
}

TEST_CASE("food adds one cell and 4 points more than the level before eating, and is replaced") {
    Sketch game{{">>A*."}};
    game.snake(a).eaten = 9;
    game.tick();
    CHECK(game.seat(a).score == 4 + 2);
    CHECK(level_of(game.snake(a)) == 3);
    CHECK(game.world.food.size() == 1);
    game.step();
    CHECK(game.picture() == Drawing{".>>>A"});
}

TEST_CASE("placing food ends on a full board, and finds the last free cell") {
    Sketch game{{">A"}, Mode::daily};
    for (int x = 3; x < 27; ++x) {
        for (int y = 3; y < 27; ++y) {
            if (game.world.board.at(cell_at(x, y)).empty()) game.world.board.put(cell_at(x, y), Thing::bug);
        }
    }
    game.idle(3);
    CHECK(game.world.food.empty());
    game.world.board.put({20, 7}, Thing::nothing);
    game.idle(1);
    CHECK(game.world.food == std::vector<Cell>{{20, 7}});
}

TEST_CASE("a meal at level 2 or more brings a bug with 30% chance, on two inner cells side by side") {
    const auto has_bug = [](const World& world) {
        return std::ranges::any_of(world.bugs, [&](const Bug& bug) {
            return world.board.inside_wall(bug.left) && world.board.inside_wall(bug.right()) &&
                   world.board.at(bug.right()).thing == Thing::bug && bug.expires_at - world.tick == Ticks{240};
        });
    };
    CHECK(meals_where({"#>A*"}, 4, has_bug) == 0);
    CHECK(near_percent(meals_where({"#>A*"}, 5, has_bug), 30));
}

TEST_CASE("bugs and portals each number at most 1 + snakes / 8") {
    for (const std::uint16_t seats : {std::uint16_t{7}, std::uint16_t{15}}) {
        BotGame game{{.seats = seats, .bug_percent = 100, .portal_percent = 100}, 1};
        std::size_t bugs = 0;
        std::size_t portals = 0;
        while (!game.over()) {
            game.tick();
            bugs = std::max(bugs, game.world.bugs.size());
            portals = std::max(portals, game.world.portals.size());
        }
        CHECK(bugs == 1 + (seats / 8));
        CHECK(portals == 1 + (seats / 8));
    }
}

TEST_CASE("a bug lasts 240 ticks") {
    Sketch game{{"@@"}};
    game.run(239);
    CHECK(game.picture() == Drawing{"@@"});
    game.tick();
    CHECK(game.picture() == Drawing{".."});
}

TEST_CASE("a bug is eaten at either half, for the level and 5 a second left, rounded up, and is not counted as eaten") {
    for (const Drawing& drawing : {Drawing{">A@@"}, Drawing{"@@A<"}}) {
        for (const auto& [waited, points] : {std::pair{0, 40}, {59, 30}, {64, 30}, {65, 29}, {238, 1}, {239, 0}}) {
            Sketch game{drawing};
            game.snake(a).eaten = 5;
            game.idle(waited);
            game.tick();
            CHECK(game.seat(a).score == 2 + points);
            CHECK(game.snake(a).eaten == 5);
            CHECK(game.world.bugs.empty());
        }
    }
}

TEST_CASE("in TRON mode the tail stays put, an empty cell scores 1 and the interval is a tick shorter") {
    Sketch game{{">>A@@.."}};
    game.tick();
    const std::uint32_t score = game.seat(a).score;
    CHECK(game.step() == 7);
    game.step();
    CHECK(game.picture() == Drawing{">>>>>A."});
    CHECK(game.seat(a).score == score + 2);
}

TEST_CASE("TRON mode never makes the interval shorter than 3") {
    Sketch game{{">>A@@"}};
    game.snake(a).eaten = 20;
    game.tick();
    CHECK(game.step() == 3);
}

TEST_CASE("food ends TRON mode, and the snake sheds 10 extra cells a step down to its old length and the food since") {
    Sketch game{{">>A@@"}, Mode::arena, {3, 3}};
    for (int steps = 0; steps < 26; ++steps) game.step();
    game.feed();
    REQUIRE(game.snake(a).length == 30);
    CHECK(game.step() == 8);
    CHECK(game.snake(a).length == 20);
    std::uint32_t target = 3 + 1;
    SUBCASE("undisturbed") {}
    SUBCASE("another bug on the way keeps the target") {
        game.feed_bug();
        game.step();
        game.feed();
        ++target;
        game.step();
    }
    game.step();
    game.step();
    CHECK(game.snake(a).length == target);
    game.step();
    CHECK(game.snake(a).length == target);
}

TEST_CASE("food that replaces a meal at level 2 or more opens a portal with 10% chance, never in a corner") {
    const auto has_portal = [](const World& world) {
        if (world.portals.empty()) return false;
        const Cell cell = world.portals.front().cell;
        const bool on_a_side = cell.x == 2 || cell.x == 49;
        CHECK(on_a_side != (cell.y == 2 || cell.y == 29));
        CHECK(world.board.at(cell).thing == Thing::food);
        CHECK(world.food.size() == 2);  // it is extra
        const Cell opposite_end = on_a_side ? cell_at(51 - cell.x, cell.y) : cell_at(cell.x, 31 - cell.y);
        CHECK(world.board.at(opposite_end).ground == Ground::portal);
        return true;
    };
    CHECK(meals_where({"#>A*"}, 4, has_portal) == 0);
    CHECK(near_percent(meals_where({"#>A*"}, 5, has_portal), 10));
}

TEST_CASE("a snake leaves by a portal, wraps round the edge and comes back by the other end") {
    Sketch game{{"..OA<"}, Mode::arena, {0, 10}};
    for (const int x : {2, 1, 0, 51, 50, 49, 48}) {
        game.step();
        CHECK(game.snake(a).head == cell_at(x, 10));
    }
}

TEST_CASE("new food lands in the outer lane with 10% chance, and only while a portal is open") {
    const auto in_lane = [](const World& world) { return world.board.outside_wall(world.food.at(0)); };
    CHECK(meals_where({"#>A*"}, 0, in_lane) == 0);
    CHECK(near_percent(meals_where({"O>A*"}, 0, in_lane), 10));
}

TEST_CASE("a portal closes after 300 ticks of disuse") {
    Sketch game{{"O*"}, Mode::arena, {2, 10}};
    game.run(299);
    CHECK(game.picture() == Drawing{"O*"});
    game.tick();
    CHECK(game.picture() == Drawing{"#*"});
    CHECK(game.world.board.at({49, 10}).ground == Ground::wall);
}

TEST_CASE("a portal stays open while a snake or an item lies in it or outside the wall") {
    const auto stays_open = [](const Drawing& drawing, std::optional<Cell> food) {
        Sketch game{drawing, Mode::arena, {0, 10}};
        if (food) place_food(game.world, *food);
        game.idle(600);
        return game.seen<event::PortalClosed>().empty();
    };
    CHECK(stays_open({"A<O*"}, std::nullopt));
    CHECK(stays_open({"..O*"}, Cell{30, 0}));
    CHECK(stays_open({"..O*"}, Cell{49, 10}));
    CHECK_FALSE(stays_open({"..O*>A"}, Cell{30, 10}));
}

TEST_CASE("a portal does not close on a head that enters it in its last tick") {
    Sketch game{{"OA<*"}, Mode::arena, {2, 10}};
    game.idle(299);
    game.tick();
    CHECK(game.picture() == Drawing{"A<.*"});
    CHECK(game.world.portals.size() == 1);
}

}  // namespace snake
