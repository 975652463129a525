// The built-in bot: what it does on a drawn board, and that its three strengths are in order.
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

TEST_CASE("a hard bot keeps out of a cell that a rival's head can enter") {
    CHECK(choice({">>A*B<<"}, Strength::hard) != Direction::right);
}

TEST_CASE("a bot keeps off the cells that its prediction has taken") {
    Sketch game{{"..#.", ">>A*"}};
    const std::array taken{Cell{13, 11}};
    CHECK(Bot{}.choose(game.world, a, game.snake(a), Strength::normal, game.rng, taken) == Direction::down);
}

TEST_CASE("each strength beats the one below by more than a tenth") {
    for (const Mode mode : {Mode::arena, Mode::survival, Mode::tron}) {
        for (const auto& [weaker, stronger] :
             {std::pair{Strength::easy, Strength::normal}, std::pair{Strength::normal, Strength::hard}}) {
            const auto [of_weaker, of_stronger] = contest(mode, weaker, stronger);
            INFO(name_of(mode), ": ", name_of(weaker), " ", of_weaker, ", ", name_of(stronger), " ", of_stronger);
            CHECK(10 * of_stronger > 11 * of_weaker);
        }
    }
}

}  // namespace snake
