// What version 2 of the rules promises: food inside the wall, a start for everyone, and a winner who earned it.
#include <set>

#include "tests/game/bot_game.hpp"
#include "tests/game/sketch.hpp"

namespace snake {

TEST_CASE("each snake's share of food lies inside the wall, however long portals have been open") {
    int ticks_with_food_outside = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        BotGame game{{.portal_percent = 100}, seed, std::vector(6, Strength::normal)};
        int ticks_short = 0;
        for (game.tick(), game.tick(); !game.over(); game.tick()) {
            const World& world = game.world;
            const auto inside =
                std::ranges::count_if(world.food, [&](Cell cell) { return world.board.inside_wall(cell); });
            if (inside < std::ranges::count_if(world.seats, [](const Seat& seat) { return seat.snake.has_value(); }))
                ++ticks_short;
            if (inside < std::ssize(world.food)) ++ticks_with_food_outside;
        }
        CHECK(ticks_short == 0);
    }
    CHECK(ticks_with_food_outside > 1000);
}

TEST_CASE("everyone starts, on boards as crowded as the settings allow") {
    for (const Mode mode : {Mode::arena, Mode::survival, Mode::tron}) {
        for (const Cell size : {Cell{20, 20}, Cell{20, 90}, Cell{90, 20}, Cell{24, 21}, Cell{31, 33}, Cell{52, 32}}) {
            for (int seats = 1; seats <= most_seats_on(size.x, size.y); ++seats) {
                const Table table{{mode, size.x, size.y, static_cast<std::uint16_t>(seats)}, seats};
                CHECK_MESSAGE(table.world.round.spawns == seats, name_of(mode), " ", size.x, "x", size.y);
            }
        }
    }
}

TEST_CASE("starting places rotate") {
    Table table{{.mode = Mode::survival}, 4};
    std::set<Cell> starts;
    for (int round = 0; round < 4; ++round) {
        starts.insert(table.snake(a).head);
        table.tick({command::EndRound{}});
        table.run(150 + 1);
    }
    CHECK(starts.size() == 4);
}

TEST_CASE("starting places rotate across new worlds that take the round's number over, and with the start shift") {
    std::set<Cell> starts;
    for (std::uint32_t played = 0; played < 4; ++played) {
        BotGame game{{.mode = played % 2 == 0 ? Mode::tron : Mode::arena, .seats = 4}, 1};
        game.world.round.number = played / 2 * 2;
        game.house.start_shift = played % 2;
        while (game.world.snake_of(a) == nullptr) game.tick();
        starts.insert(game.world.snake_of(a)->head);
    }
    CHECK(starts.size() == 4);
}

TEST_CASE("a tron round has a time limit only where the room asks, and all who outlast it share first place") {
    const Setup wanted{.mode = Mode::tron, .round_length = Ticks{70}};
    CHECK(complete(wanted).round_length == Ticks{0});
    CHECK(complete({.mode = Mode::daily}, true) == complete({.mode = Mode::daily}));

    Table table{wanted, 4};
    table.world.setup = complete(wanted, true);
    table.run(44);
    for (int tick = 0; tick < 8; ++tick) table.tick({command::Wait{b}});
    table.tick({command::Forfeit{c, a}});
    while (table.world.round.phase == Phase::playing) table.tick({command::Suspend{SeatId{3}}});
    CHECK(table.world.tick - table.world.round.began_at == Ticks{71});
    REQUIRE(table.seat(b).score < table.seat(a).score);
    CHECK_FALSE(table.world.round.winner);
    table.run(100);
    std::vector<int> places(4);
    for (const Placing& placing : result_of(table.world).places) places[placing.seat.value] = placing.place;
    CHECK(places == std::vector{1, 1, 4, 3});
}

TEST_CASE("tron pays no bounty, so no loser outscores the winner") {
    int rounds_won = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        BotGame game{{.mode = Mode::tron, .width = 24, .height = 24, .seats = 4}, seed, std::vector(4, Strength::easy)};
        while (!game.over()) game.tick();
        const std::optional<SeatId> winner = game.world.round.winner;
        if (!winner) continue;
        ++rounds_won;
        CHECK(game.world.seats[winner->value].score == std::ranges::max(game.world.seats, {}, &Seat::score).score);
    }
    CHECK(rounds_won > 15);
}

TEST_CASE("where a round has one life, a head-on kills a snake that counts down after a suspension") {
    for (const Mode mode : {Mode::survival, Mode::tron}) {
        Sketch game{{">A.B<"}, mode};
        game.tick({command::Suspend{b}});
        game.tick({command::Resume{b}});
        game.step();
        game.tick();
        CHECK(game.death(b).value().cause == Cause::head_on);
        CHECK(game.world.round.winner != b);
    }
}

TEST_CASE("slow adds 2 ticks to every interval, and fast takes 2 off but never goes under 3") {
    const auto intervals = [](Speed speed) {
        Sketch fed{{">A"}};
        fed.house.speed = speed;
        fed.snake(a).eaten = 16;
        fed.feed();
        return std::array<int, 3>{Table{{}, 1, 1, {speed}}.snake(a).pace.interval, fed.snake(a).pace.interval,
                                  Table{{.mode = Mode::tron}, 1, 1, {speed}}.snake(a).pace.interval};
    };
    CHECK(intervals(Speed::slow) == std::array{10, 6, 6});
    CHECK(intervals(Speed::normal) == std::array{8, 4, 4});
    CHECK(intervals(Speed::fast) == std::array{6, 3, 3});
}

}  // namespace snake
