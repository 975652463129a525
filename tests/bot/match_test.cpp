// Matches between the built-in bots.
#include "client/bot/match.hpp"
#include "client/bot/json_lines.hpp"

#include <doctest/doctest.h>

#include <set>

#include "client/bot/match_command.hpp"
#include "client/bot/match_report.hpp"
#include "client/bot/opening.hpp"
#include "server/records/verify.hpp"
#include "shared/replay/replay.hpp"
#include "tests/bot/players.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

using Bodies = std::set<std::vector<Cell>>;

constexpr Ticks just_after_opening = countdown_length + Ticks{(4 * opening_steps.value) - 1};

MatchTable table_of(const MatchFlags& flags) { return play_match(match_options_from(flags), std::atomic{false}); }

// In the order of their games.
std::vector<Replay> replays_of(MatchFlags flags) {
    const TempFolder folder;
    flags.replays = folder.path();
    table_of(flags);
    std::vector<std::filesystem::path> files = replay_files(folder.path());
    std::ranges::sort(files);
    std::vector<Replay> replays;
    std::ranges::transform(files, std::back_inserter(replays), load_replay);
    return replays;
}

// Whoever they belong to.
Bodies bodies_in(const World& world) {
    Bodies bodies;
    for_each_snake(world, [&](SeatId /*id*/, const Snake& snake) { bodies.insert(body_of(world.board, snake)); });
    return bodies;
}

}  // namespace

TEST_CASE("hard wins 85% of its games against easy") {
    const MatchTable table = table_of({.players = {"hard", "easy"}, .seed = "1"});
    CHECK(table.games == 100);
    CHECK(table.rows[0].wins >= 85);
    CHECK(table.rows[0].wins + table.rows[1].wins + static_cast<unsigned>(table.draws) == 100);
    CHECK(table.rows[0].points == table.rows[0].wins);
}

TEST_CASE("a tick's line has the hill and its next place, and each snake's paint") {
    World world{{.mode = Mode::paint}};
    const auto line = [&] { return nlohmann::json::parse(tick_line(world, {}, std::nullopt, std::nullopt)); };
    CHECK(line().at("hill").is_null());
    CHECK(line().at("paint") == nlohmann::json::array());
    world.floor.set_owner(world.board.index({9, 7}), SeatId{3});
    world.hill = Cell{20, 9};
    CHECK(line().at("paint").dump() == R"([{"cells":[[9,7]],"id":3}])");
    CHECK(line().at("hill").dump() == R"({"cell":[20,9],"next":null,"size":5})");
    world.next_hill = Cell{31, 14};
    CHECK(line().at("hill").at("next").dump() == "[31,14]");
}

TEST_CASE("a seed gives the same table on any number of threads") {
    MatchFlags flags{.options = {.games = 12}, .players = {"hard", "normal", "easy"}, .seed = "7", .jobs = 1};
    const MatchTable alone = table_of(flags);
    flags.jobs = 5;
    CHECK(table_of(flags) == alone);
    flags.seed = "8";
    CHECK(table_of(flags).ticks != alone.ticks);
}

TEST_CASE("without a seed it prints the one that it chose") {
    const BotRun first{{"--match", "hard", "easy", "--games", "4"}};
    std::string seed = first.output.substr(first.output.find("seed ") + 5);
    seed.pop_back();
    const BotRun again{{"--match", "hard", "easy", "--games", "4", "--seed", seed}};
    CHECK(first.output.substr(first.output.find("Player")) == again.output.substr(again.output.find("Player")));
}

TEST_CASE("nine games in ten differ, even of hard against itself") {
    std::set<Bodies> endings;
    for (const Replay& replay : replays_of({.players = {"hard", "hard"}, .seed = "1"}))
        endings.insert(bodies_in(replay.world_at(replay.length() - Ticks{2})));
    CHECK(endings.size() >= 90);
}

TEST_CASE("each player plays each side of an opening, and nobody dies in one") {
    for (const char* map : {"none", "rooms"}) {
        const auto replays =
            replays_of({.options = {.games = 30}, .players = {"easy", "easy", "easy"}, .map = map, .seed = "2"});
        REQUIRE(replays.size() == 30);
        std::set<Bodies> openings;
        for (std::size_t first = 0; first < replays.size(); first += 3) {
            Bodies of_first_player;
            for (const Replay& replay : std::span{replays}.subspan(first, 3)) {
                const World world = replay.world_at(just_after_opening);
                REQUIRE(bodies_in(world).size() == 3);
                CHECK(world.snake_of({0})->steps == opening_steps);
                of_first_player.insert(body_of(world.board, *world.snake_of({0})));
                openings.insert(bodies_in(world));
            }
            CHECK(of_first_player.size() == 3);
        }
        CHECK(openings.size() == 10);
    }
}

TEST_CASE("the replays are proved, and give the table's wins and points, in every mode") {
    for (const char* mode : {"tron", "survival", "arena", "paint", "hill"}) {
        const TempFolder folder;
        const MatchFlags flags{.options = {.games = 3},
                               .players = {"easy", "Zoë=normal", "hard"},
                               .mode = mode,
                               .map = "pillars",
                               .seed = "3",
                               .replays = folder / "new/games"};
        const MatchTable table = table_of(flags);
        MatchTable proved{.seed = 3, .rows = {{"easy"}, {"Zoë"}, {"hard"}}};
        for (const std::filesystem::path& file : replay_files(*flags.replays)) {
            Verified game;
            with_replay_file(file, [&](ByteView bytes) { game = verify(bytes); });
            CHECK(!game.cut_short);
            ++proved.games;
            proved.ticks += static_cast<std::uint64_t>(game.summary.length.count());
            proved.draws += game.result->drawn ? 1 : 0;
            for (const Placing& one : game.result->places) {
                proved.rows[one.seat.value].wins += &one == game.result->winner() ? 1U : 0U;
                for (const Placing& rival : game.result->places)
                    proved.rows[one.seat.value].points += rival.place > one.place ? 1U : 0U;
            }
        }
        CHECK(proved == table);
        table_of(flags);
        CHECK(replay_files(*flags.replays).size() == 6);  // a second match overwrites none
    }
}

TEST_CASE("on the smallest boards every player that is admitted gets a snake, in every mode") {
    for (const char* mode : {"tron", "survival", "arena", "paint", "hill"}) {
        for (const auto& [width, count] : {std::pair<std::uint16_t, std::size_t>{17, 2}, {17, 11}, {23, 22}}) {
            MatchFlags flags{.options = {.games = 1, .width = width, .height = 17},
                             .players = std::vector<std::string>(count, "easy"),
                             .mode = mode,
                             .seed = "1"};
            CHECK(bodies_in(replays_of(flags).at(0).world_at(Ticks{1})).size() == count);
            flags.players.emplace_back("easy");
            if (count > 2) CHECK_THROWS_WITH(match_options_from(flags), doctest::Contains{"starting places"});
        }
    }
}

TEST_CASE("the table has a 95% interval on each share") {
    const MatchTable table{100, 3, 41'230, 7, {{"Zoë", 61, 61, 2, 0}, {"example_bot", 0, 0, 0, 5}}};
    CHECK(table_text(table) ==
          "Player         Wins   Share    95% interval  Points  Time-outs  Errors\n"
          "Zoë              61   61.0%   51.2% - 70.0%      61          2       0\n"
          "example_bot       0    0.0%     0.0% - 3.7%       0          0       5\n"
          "100 games, 3 draws, seed 7\n");
    CHECK(table_json(table) == R"({"games":100,"draws":3,"ticks":41230,"seed":7,"players":[)"
                               R"({"name":"Zoë","wins":61,"points":61,"timeouts":2,"errors":0},)"
                               R"({"name":"example_bot","wins":0,"points":0,"timeouts":0,"errors":5}]})"
                               "\n");
}

}  // namespace snake
