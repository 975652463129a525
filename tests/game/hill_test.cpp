// The mode `hill`.
#include "shared/game/modes/hill.hpp"

#include "shared/game/map.hpp"
#include "tests/game/bot_game.hpp"
#include "tests/game/sketch.hpp"

namespace snake {

TEST_CASE("each step with the head on the hill scores, a wait does not, and food only makes a snake longer") {
    Sketch game{{">>A.*......"}, Mode::hill};
    game.world.hill = Cell{14, 8};
    game.step();
    CHECK(game.seat(a).score == 0);
    game.step();
    game.idle(20);
    CHECK(game.seat(a).score == 1);
    for (int steps = 0; steps < 6; ++steps) game.step();
    CHECK(game.seat(a).score == hill_side);
    CHECK(game.snake(a).length == 4);
}

TEST_CASE(
    "the hill shows during the countdown, moves every 12 s to where it showed 2 s before, and keeps off the walls") {
    for (const char* name : {"yard", "pillars", "den"}) {
        const Map& map = *map_named(built_in_maps(), name);
        BotGame game{{.mode = Mode::hill, .width = map.width, .height = map.height, .seats = 4}, 1};
        game.house.walls = map.walls;
        std::vector<Tick> moves;
        std::optional<std::pair<Cell, Tick>> announced;
        while (!game.over()) {
            for (const Event& event : game.tick().events) {
                if (const auto* next = std::get_if<event::HillAnnounced>(&event))
                    announced = {next->cell, game.world.tick};
                const auto* move = std::get_if<event::HillMoved>(&event);
                if (move == nullptr) continue;
                if (!moves.empty()) CHECK(announced == std::pair{move->cell, game.world.tick - hill_warning});
                CHECK(std::ranges::none_of(map.walls, [&](Cell wall) { return is_on_hill(move->cell, wall); }));
                moves.push_back(game.world.tick);
            }
        }
        REQUIRE(moves.size() == 15);
        CHECK(moves[0] == next(game.world.round.began_at));
        CHECK(moves[14] - game.world.round.began_at == countdown_length + (14 * hill_stay));
    }
}

}  // namespace snake
