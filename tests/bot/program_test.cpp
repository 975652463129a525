// Commands as players of a match, well and badly behaved.
#include <doctest/doctest.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "client/bot/contestant.hpp"
#include "client/bot/json_lines.hpp"
#include "tests/bot/players.hpp"

namespace snake {
namespace {

// A zombie counts as gone: it only awaits a parent that has ended.
bool is_gone_soon(const std::string& process) {
    for (const auto deadline = std::chrono::steady_clock::now() + test_patience;
         std::chrono::steady_clock::now() < deadline;) {
        std::string status;
        if (!std::getline(std::ifstream{"/proc/" + process + "/stat"}, status) || times_said(status, ") Z") > 0)
            return true;
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return false;
}

}  // namespace

TEST_CASE("a program gets a tick before each step and a result after each game, from one start") {
    const BotRun run = match_of(player_that_is("untidy"), 3);
    INFO(run.output);
    CHECK(run.status == 0);
    CHECK(run.times("started") == 1);
    CHECK(run.times("a step without its tick") == 0);
    for (const char* line : {"result of round 1", "result of round 2", "result of round 3", "input ended"})
        CHECK(run.times(line) == 1);
    CHECK(run.first_players("errors") + run.first_players("timeouts") == 0);
}

TEST_CASE("two copies of a deterministic program come out level, however many games run at once") {
    const auto table = [](const char* jobs) {
        return BotRun{{"--match", example_player, example_player, "--games", "6", "--seed", "5", "--timeout", "30000",
                       "--json", "--jobs", jobs}}
            .json();
    };
    const nlohmann::json alone = table("1");
    CHECK(alone == table("3"));
    CHECK(alone["players"][0]["wins"] == alone["players"][1]["wins"]);
    CHECK(alone["ticks"] > 6 * 200);  // going straight on ends a game within 150
}

TEST_CASE("a late answer is counted, and never taken for the next step's") {
    const BotRun run = match_of(player_that_is("late"), 4, "1000");
    INFO(run.output);
    CHECK(run.first_players("timeouts") == 1);
    CHECK(run.first_players("errors") == 0);
    CHECK(run.times("Pat gave no answer in 1000 ms") == 1);
    CHECK(run.times("flushing") == 0);
    CHECK(run.times("the snake turned") == 0);
}

TEST_CASE("nonsense and extra lines go straight on, are counted, and are named once") {
    for (const auto& [habit, cause] :
         {std::pair{"nonsense", "Pat wrote \"north\\"}, {"chatty", "Pat gave more than one direction"}}) {
        const BotRun run = match_of(player_that_is(habit), 3, "5000");
        INFO(run.output);
        CHECK(run.status == 0);
        CHECK(run.first_players("errors") > 3);
        CHECK(run.times(cause) == 1);
        CHECK(run.times("\x1b") == 0);
        CHECK(run.times("the snake turned") == 0);
    }
}

TEST_CASE("a line that is no direction shifts no answer, whether it is a message or meant as one") {
    for (const std::string habit : {"banner", "talker", "stumped", "late-talker"}) {
        const BotRun run = match_of(player_that_is(habit), 3, "2000");
        INFO(habit, run.output);
        CHECK(run.times("started") == 1);
        CHECK(run.first_players("timeouts") == 0);
        CHECK((run.first_players("errors") == 1) == !habit.ends_with("talker"));
        CHECK((run.times("turned as asked") >= 3) == (habit != "late-talker"));
        CHECK(run.times("turned at another step") == 0);
    }
}

TEST_CASE("ticks of over a megabyte cost a program no answer") {
    World world{{.width = max_side, .height = max_side, .seats = 1}};
    world.food.assign(150'000, cell_at(500, 500));
    REQUIRE(tick_line(world, {}, {}, {}).size() > 1U << 20U);
    Faults faults{"Pat", [](const std::string& sentence) { FAIL_CHECK(sentence); }};
    const PlayerSpec spec = parse_player(R"(sh -c "grep --line-buffered -o heading | sed -u s/heading/left/")");
    const std::unique_ptr<Contestant> player = make_contestant(spec, faults);
    for (int step = 0; step < 2; ++step) {
        for (int tick = 0; tick < 2; ++tick) player->see_tick(world, {}, {}, {});
        player->ask({world, {0}, Snake{}, {}, test_patience});
        while (!player->work(Time::clock::now() + test_patience)) {
        }
        CHECK(player->take_answer() == Direction::left);
    }
}

TEST_CASE("a flood, with or without line ends, stops the program until the next game") {
    for (const char* command : {"Pat=yes up", "Pat=cat /dev/zero"}) {
        const BotRun run = match_of(command, 3);
        INFO(run.output);
        CHECK(run.status == 0);
        CHECK(run.first_players("errors") == 3);
        CHECK(run.times("Pat flooded") == 1);
    }
}

TEST_CASE("a program that crashes is started again for the next game") {
    const BotRun run = match_of(player_that_is("crash"), 3);
    INFO(run.output);
    CHECK(run.status == 0);
    CHECK(run.times("\nstarted") + (run.output.starts_with("started") ? 1 : 0) == 3);
    CHECK(run.first_players("errors") == 3);
    CHECK(run.times("Pat exited with status 3") == 1);
}

TEST_CASE("a program that exits after each game still plays them all") {
    const BotRun run = match_of(player_that_is("one-game"), 4);
    CHECK_MESSAGE(run.times("result of round") == 4, run.output);
}

TEST_CASE("a program that never answers is told to flush, and is not waited for in game after game") {
    const BotRun run = match_of(player_that_is("silent"), 300, "200");
    INFO(run.output);
    CHECK(run.status == 0);
    CHECK(run.times("may not be flushing its output") == 1);
    CHECK(run.first_players("timeouts") > 300);
}

TEST_CASE("no child or grandchild outlives an interrupted match") {
    for (const int signal : {SIGINT, SIGTERM}) {
        Process bot{bot_command(
            {"--match", player_that_is("hang"), "easy", "--jobs", "1", "--seed", "1", "--timeout", "90000"})};
        const std::string child = bot.await_line("started ").substr(8);
        const std::string grandchild = bot.await_line("started ").substr(8);
        bot.await_line("hanging");
        bot.signal(signal);
        CHECK(bot.await_exit() == 130);
        CHECK(times_said(bot.output(), "stopped after 0 of 100 games") == 1);
        CHECK(is_gone_soon(child));
        CHECK(is_gone_soon(grandchild));
    }
}

TEST_CASE("a long match shows its progress, and Ctrl-C gives the table so far") {
    Process bot{bot_command({"--match", "hard", "easy", "--games", "100000000", "--jobs", "1"})};
    bot.await_line("of 100000000 games; ");
    bot.signal(SIGINT);
    bot.await_line("95% interval");
    CHECK(bot.await_exit() == 130);
}

}  // namespace snake
