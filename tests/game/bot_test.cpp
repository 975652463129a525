// The built-in bot: what it does on a drawn board, and that its three strengths are in order.
#include "shared/game/map.hpp"
#include "tests/game/bot_game.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

Direction choice(const Drawing& drawing, Strength strength) {
    Sketch game{drawing};
    return Bot{}.choose(game.world, a, game.snake(a), strength, game.rng);
}

// How two strengths fare with two bots of each at the table: in points where they decide, otherwise in rounds won.
std::array<std::uint32_t, 2> contest(Mode mode, Strength one, Strength other) {
    const bool by_score = traits_of(mode).ranked_by_score;
    std::array<std::uint32_t, 2> totals{};
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        BotGame game{{.mode = mode, .width = 36, .height = 26, .seats = 4}, seed, {one, other, one, other}};
        while (!game.over()) game.tick();
        for (SeatId id; id.value < 4; ++id.value) {
            const std::uint32_t won = game.world.round.winner == id ? 1 : 0;
            totals[id.value % 2] += by_score ? game.world.seats[id.value].score : won;
        }
    }
    return totals;
}

constexpr std::array every_strength{Strength::easy, Strength::normal, Strength::hard, Strength::gentle};

// 96x70, with eight blind corridors that are each 35 cells long.
Map map_with_alleys() {
    std::string text;
    for (int y = 0; y < 64; ++y, text += '\n') {
        for (int x = 0; x < 90; ++x) {
            const bool side = (y % 16 == 4 || y % 16 == 6) && x % 45 >= 5 && x % 45 <= 40;
            text += side || (y % 16 == 5 && x % 45 == 40) ? '#' : '.';
        }
    }
    return read_map("alleys", text);
}

bool in_an_alley(const World& world, Cell cell) {
    const int x = (cell.x - Board::inset) % 45;
    return world.board.inside_wall(cell) && (cell.y - Board::inset) % 16 == 5 && x >= 5 && x < 40;
}

}  // namespace

TEST_CASE("a bot of any strength heads for food and bugs, and turns from a wall") {
    for (const Strength strength : all_strengths) {
        CHECK(choice({">>A", "...", "..*"}, strength) == Direction::down);
        CHECK(choice({"..@@", "....", ">>A."}, strength) == Direction::up);
        CHECK(choice({"..#..", ">>A#*"}, strength) == Direction::down);
    }
}

TEST_CASE("a bot passes up food in a dead end") {
    for (const Strength strength : all_strengths) {
        CHECK(choice({"....###.", ">>>A.*.#", "....###."}, strength) != Direction::right);
    }
}

TEST_CASE("a bot keeps out of a blind corridor however long and branched, and uses one that leads through") {
    const std::string side = "...." + std::string(30, '#');
    const std::string way = ">>>A.*" + std::string(27, '.');
    for (const Strength strength : every_strength) {
        CHECK(choice({side, way + '#', side}, strength) != Direction::right);
        CHECK(choice({side, way + '#', "....######.#######################", "..........#......................."},
                     strength) != Direction::right);
        CHECK(choice({side, way + '.', side}, strength) == Direction::right);
    }
}

TEST_CASE("on 96x70, open or with blind corridors, bots eat forty meals for each that starves, and enter none") {
    for (const std::vector<Cell>& walls : {std::vector<Cell>{}, map_with_alleys().walls}) {
        int meals = 0;
        int starved = 0;
        int in_alleys = 0;
        for (const Strength strength : every_strength) {
            BotGame game{{.width = 96, .height = 70, .seats = 3}, 1, std::vector(3, strength)};
            game.house.walls = walls;
            while (!game.over()) {
                for (const Event& event : game.tick().events) {
                    const auto* death = std::get_if<event::Died>(&event);
                    const auto* food = std::get_if<event::FoodAppeared>(&event);
                    meals += std::holds_alternative<event::Ate>(event) ? 1 : 0;
                    starved += death != nullptr && death->cause == Cause::starved ? 1 : 0;
                    in_alleys += food != nullptr && in_an_alley(game.world, food->cell) ? 1 : 0;
                }
                for_each_snake(game.world, [&](SeatId /*id*/, const Snake& snake) {
                    in_alleys += in_an_alley(game.world, snake.head) ? 1 : 0;
                });
            }
        }
        CHECK(meals > std::max(150, 40 * starved));
        CHECK((in_alleys == 0) == !walls.empty());
    }
}

TEST_CASE("a hard bot keeps out of a cell that a rival's head can enter") {
    CHECK(choice({">>A*B<<"}, Strength::hard) != Direction::right);
}

TEST_CASE("a bot keeps off the cells that its prediction has taken") {
    Sketch game{{"..#.", ">>A*"}};
    const std::array taken{Cell{13, 11}};
    CHECK(Bot{}.choose(game.world, a, game.snake(a), Strength::normal, game.rng, taken) == Direction::down);
}

TEST_CASE("each strength beats the one below by more than a tenth") {
    for (const Mode mode : group_modes()) {
        for (const auto& [weaker, stronger] :
             {std::pair{Strength::easy, Strength::normal}, std::pair{Strength::normal, Strength::hard}}) {
            const auto [of_weaker, of_stronger] = contest(mode, weaker, stronger);
            INFO(name_of(mode), ": ", name_of(weaker), " ", of_weaker, ", ", name_of(stronger), " ", of_stronger);
            CHECK(10 * of_stronger > 11 * of_weaker);
        }
    }
}

}  // namespace snake
