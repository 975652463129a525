// --player on the real server, in real time. A loaded machine may cost a player some steps, so none of these needs all.
#include <doctest/doctest.h>

#include <csignal>

#include "shared/platform/routes.hpp"
#include "tests/bot/players.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

const Words small_board{"--set",       "room.width=20", "--set",           "room.height=20", "--set",
                        "room.bots=0", "--set",         "room.speed=fast", "--set",          "room.respawn_seconds=0"};

}  // namespace

TEST_CASE("the example joins a party of people, and steers there") {
    const TempFolder folder;
    LiveServer server{folder.path()};
    const JoinOptions options{.identity = KeyPair::generate(), .join = {.new_party = PartyOptions{.bots = 0}}};
    Client& leader = server.guests.join(find_routes(parse_address(to_string(server.game))), options).client;
    Process bot{bot_command({to_string(server.game), "--room", leader.welcome().value().room, "--player",
                             "Mine=" + example_player, "--json"})};
    server.guests.await([&] { return leader.room() && leader.room()->roster.size() == 2; });
    leader.command({.action = PartyCommand::Action::start});
    server.guests.await([&] {
        return leader.world() != nullptr && std::ranges::any_of(leader.world()->seats, [](const Seat& seat) {
                   return seat.name == "Mine" && seat.snake && seat.snake->has_turned && seat.score > 0;
               });
    });
    bot.signal(SIGINT);
    CHECK(nlohmann::json::parse(bot.await_line("\"joined\""))["errors"] == 0);
    CHECK(bot.await_exit() == 0);
}

TEST_CASE("a Battlesnake plays on a live server, with a time-out a little under the step's interval") {
    const TempFolder folder;
    LiveServer server{folder.path(), {"--set", "room.mode=tron", "--set", "room.bots=0"}};
    StrictBattlesnake snake;
    const BotRun run{{to_string(server.game), "--player", snake.url + "/live", "--seconds", "5", "--json"}};
    const nlohmann::json game = snake.await_game();
    CHECK(run.status == 0);
    CHECK(run.json()["errors"] == 0);
    CHECK(game["timeout"] == 113);
    CHECK(game["turns"] > 0);
    CHECK_MESSAGE(snake.content(), snake.process.output());
}

TEST_CASE("on a live server a silent program's snake goes on without it") {
    const TempFolder folder;
    LiveServer server{folder.path(), small_board};
    const Client& watcher = server.join({.spectate = true}).client;
    Process bot{bot_command({to_string(server.game), "--player", player_that_is("silent")})};
    server.guests.await([&] { return watcher.world() != nullptr && watcher.world()->seats[0].life == 2; });
    bot.await_line("may not be flushing");
}

TEST_CASE("on a live server a program that has crashed is started again for its next snake") {
    const TempFolder folder;
    LiveServer server{folder.path(), small_board};
    Process bot{bot_command({to_string(server.game), "--player", player_that_is("crash")})};
    bot.await_line("Pat exited with status 3");
    CHECK(bot.await_line("started ").starts_with("started "));
}

}  // namespace snake
