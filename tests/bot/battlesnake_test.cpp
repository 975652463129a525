// Battlesnakes as players of a match, and the picture that they are given.
#include <doctest/doctest.h>

#include "client/bot/battlesnake_picture.hpp"
#include "tests/bot/players.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

using Points = std::vector<std::pair<int, int>>;

Points points_in(const nlohmann::json& list) {
    Points points;
    for (const nlohmann::json& point : list) points.emplace_back(point["x"], point["y"]);
    return points;
}

std::pair<int, int> point_for(const World& world, int x, int y) { return {x - 3, world.board.height() - 4 - y}; }

nlohmann::json picture_for(const World& world, const Snake& snake, std::span<const Cell> unconfirmed = {}) {
    return nlohmann::json::parse(BattlesnakePicture{"id", {}}.of({world, {0}, snake, unconfirmed, {}}, 0, {}));
}

}  // namespace

TEST_CASE("a Battlesnake gets every field and is obeyed, with and without keep-alive") {
    StrictBattlesnake snake;
    for (const std::string habit : {"keep", "close", "drop", "continue", "query/?key=a%20b"}) {
        const BotRun run = match_of(snake.url + "/" + habit, 2);
        INFO(habit, run.output);
        CHECK(run.status == 0);
        CHECK(run.times("snake-bot: ") == 0);
        for (int count = 0; count < 2; ++count) {
            const nlohmann::json game = snake.await_game();
            CHECK(game["turns"] > 2);
            CHECK(game["obeyed"] == game["moves"].get<int>() - 1);
            CHECK((game["callers"] > 1) == (habit == "close" || habit == "drop"));
        }
    }
    CHECK(times_said(snake.process.output(), "GET ") == 5);
    CHECK_MESSAGE(snake.content(), snake.process.output());
}

TEST_CASE("Battlesnakes play each other among walls, and with food") {
    StrictBattlesnake snake;
    const std::string url = snake.url + "/keep";
    const BotRun run{{"--match", url, url, "hard", "--mode", "survival", "--map", "pillars", "--games", "1", "--seed",
                      "1", "--timeout", "30000"}};
    CHECK_MESSAGE(run.times("snake-bot: ") == run.times("gets a board of"), run.output);
    for (int count = 0; count < 2; ++count) CHECK(snake.await_game()["obeyed"] > 5);
    CHECK_MESSAGE(snake.content(), snake.process.output());
}

TEST_CASE("a large board and a short time-out are each warned of once") {
    StrictBattlesnake snake;
    for (const auto& [width, timeout, times] : {std::tuple{"31", "150", 0}, {"32", "149", 1}}) {
        const BotRun run{
            {"--match", snake.url + "/keep", "easy", "--games", "2", "--width", width, "--timeout", timeout}};
        CHECK(run.times("gets a board of") == times);
        CHECK(run.times(" ms for a move") == times);
    }
}

TEST_CASE("a Battlesnake's late answer is never taken for the next step's") {
    StrictBattlesnake snake;
    const BotRun run = match_of("Pat=" + snake.url + "/late", 1, "1000");
    const nlohmann::json game = snake.await_game();
    CHECK(game["moves"] > 2);
    CHECK(game["turns"] == 0);
    CHECK(run.first_players("timeouts") == 1);
    CHECK_MESSAGE(run.times("Pat gave no answer to /move in 1000 ms") == 1, run.output);
}

TEST_CASE("a Battlesnake's bad answers go straight on and are named once, and no redirect is followed") {
    StrictBattlesnake snake;
    for (const auto& [habit, cause] : {std::pair{"nonsense", "An answer is like"},
                                       {"deep", "An answer is like"},
                                       {"huge", "body limit"},
                                       {"broken", "status 500"},
                                       {"redirect", "a redirect"}}) {
        const BotRun run = match_of(snake.url + "/" + habit, 1);
        const nlohmann::json game = snake.await_game();
        INFO(run.output);
        CHECK(run.status == 0);
        CHECK(run.times(cause) == 1);
        CHECK(game["moves"] == run.first_players("errors"));
        CHECK(game["turns"] == 0);
    }
    const BotRun moved = match_of(snake.url + "/moved", 1);
    CHECK(moved.status == 1);
    CHECK(moved.times("a redirect") == 1);
    CHECK_MESSAGE(snake.content(), snake.process.output());
}

TEST_CASE("a Battlesnake that cannot be reached gives status 1") {
    const std::string url = StrictBattlesnake{}.url;
    const BotRun run = match_of("Pat=" + url, 1);
    CHECK(run.status == 1);
    CHECK_MESSAGE(run.times("Pat cannot play: GET " + url + "/ failed: Connection refused") == 1, run.output);
}

TEST_CASE("a Battlesnake's board is the inside of the ring, counted from the bottom left") {
    Sketch game{{">>A*#", ".....", ">>B.."}};
    World& world = game.world;
    const Cell head = world.snake_of({0})->head;
    const auto at = [&](int dx, int dy) { return point_for(world, head.x + dx, head.y + dy); };
    world.food.push_back({0, 0});
    world.walls = {cell_at(head.x + 2, head.y)};

    nlohmann::json picture = picture_for(world, *world.snake_of({0}));
    CHECK(picture["board"]["width"] == world.board.width() - 6);
    CHECK(points_in(picture["board"]["food"]) == Points{at(1, 0)});
    CHECK(points_in(picture["board"]["hazards"]) == Points{at(2, 0)});
    CHECK(points_in(picture["you"]["body"]) == Points{at(0, 0), at(-1, 0), at(-2, 0)});
    CHECK(points_in(picture["board"]["snakes"][1]["body"]) == Points{at(0, 2), at(-1, 2), at(-2, 2)});

    SUBCASE("the tail of a rival that will not step in time is repeated") {
        world.seats[1].snake->due_at = next(world.snake_of({0})->due_at);
        picture = picture_for(world, *world.snake_of({0}));
        CHECK(points_in(picture["board"]["snakes"][1]["body"]) == Points{at(0, 2), at(-1, 2), at(-2, 2), at(-2, 2)});
    }
    SUBCASE("its own snake has taken the steps that the server has not confirmed") {
        Snake predicted = *world.snake_of({0});
        predicted.length = predicted.target_length = 4;
        picture =
            picture_for(world, predicted, std::array{cell_at(head.x + 1, head.y), cell_at(head.x + 1, head.y + 1)});
        CHECK(points_in(picture["you"]["body"]) == Points{at(1, 1), at(1, 0), at(0, 0), at(-1, 0)});
        CHECK(picture["board"]["food"].empty());
    }
    SUBCASE("health is the share of its time that is left before it starves") {
        world.setup.hunger = Ticks{900};
        world.seats[0].snake->starves_at = world.tick + Ticks{225};
        CHECK(picture_for(world, *world.snake_of({0}))["you"]["health"] == 25);
    }
}

}  // namespace snake
