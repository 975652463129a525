#include "client/bot/player_spec.hpp"

#include <doctest/doctest.h>

#include "tests/bot/players.hpp"

namespace snake {
namespace {

CommandWords words_of(std::string_view text) { return std::get<CommandWords>(parse_player(text).kind); }
BattlesnakeUrl url_of(std::string_view text) { return std::get<BattlesnakeUrl>(parse_player(text).kind); }

void check_refused(const std::vector<std::string>& arguments, int status, std::string_view cause) {
    const BotRun run{arguments};
    CHECK_MESSAGE(run.status == status, run.output);
    CHECK_MESSAGE(run.times(cause) == 1, run.output);
}

}  // namespace

TEST_CASE("a command is split as a shell would, and nothing in it is expanded") {
    CHECK(words_of(R"( run  'a b'c "d \"e\" \n" f\ g '' 'h\' )") ==
          CommandWords{"run", "a bc", R"(d "e" \n)", "f g", "", R"(h\)"});
    CHECK(words_of("run $HOME *.py ; `id` |") == CommandWords{"run", "$HOME", "*.py", ";", "`id`", "|"});
    CHECK(words_of("hard --really") == CommandWords{"hard", "--really"});
}

TEST_CASE("only an = before any slash, colon or space names a player") {
    CHECK(parse_player("Zoë=Hard").name == "Zoë");
    CHECK(std::get<Strength>(parse_player("Zoë=Hard").kind) == Strength::hard);
    CHECK(words_of("new=run depth=3") == CommandWords{"run", "depth=3"});
    CHECK(words_of("run depth=3") == CommandWords{"run", "depth=3"});
    CHECK(words_of("./a=b") == CommandWords{"./a=b"});
    CHECK(url_of("http://localhost:8000?a=b").query == "?a=b");
}

TEST_CASE("players without names get short ones, all different") {
    std::vector<std::string> names;
    for (const PlayerSpec& spec : parse_players(
             {"hard", "hard", "/usr/bin/python3.11 -u bots/mine.py 0.5", "./go", "run", "http://127.0.0.1:8000/"}))
        names.push_back(spec.name);
    CHECK(names == std::vector<std::string>{"hard", "hard 2", "mine", "go", "run", "127.0.0.1:8000"});
}

TEST_CASE("a URL keeps its path and query, and its port is 80 unless it has one") {
    CHECK(url_of("HTTP://localhost/a/b/?k=v#top") == BattlesnakeUrl{"localhost", "localhost", 80, "/a/b", "?k=v"});
    CHECK(url_of("http://[::1]:8000") == BattlesnakeUrl{"[::1]:8000", "::1", 8000, "", ""});
    CHECK(url_of("http://[::1]").port == 80);
    for (const char* text :
         {"http://", "http://localhost:0", "http://a:b@localhost", "http://localhost/a\r\nb", "https://localhost"})
        CHECK_THROWS_AS(parse_player(text), std::invalid_argument);
}

TEST_CASE("bad usage gives status 2, and a player that cannot start gives 1") {
    check_refused({}, 2, "ADDRESS, or --match");
    check_refused({"--match", "hard"}, 2, "two players");
    check_refused({"--match", "hard", " "}, 2, "is empty");
    check_refused({"--match", "hard", "run 'a"}, 2, "not closed");
    check_refused({"--match", "hard", "=easy"}, 2, "needs a name");
    check_refused({"--match", "hard", "easy", "--mode", "daily"}, 2, "arena, survival, tron, paint or hill");
    check_refused({"--match", "hard", "easy", "--map", "nowhere"}, 2, "built-in maps are");
    check_refused({"--match", "hard", "easy", "--map", "cross", "--width", "30"}, 2, "its own size");
    check_refused({"--match", "hard", "easy", "--width", "16"}, 2, "--width");
    check_refused({"--match", "hard", "easy", "--seed=-1"}, 2, "whole number");
    check_refused({"127.0.0.1", "--match", "hard", "easy"}, 2, "ADDRESS is for play on a server");
    check_refused({"127.0.0.1", "--games", "3"}, 2, "goes with --match");
    check_refused({"127.0.0.1", "--player", "run", "--stdio"}, 2, "excludes");
    check_refused({"127.0.0.1", "--player", "run", "--count", "2"}, 2, "--count must be 1");
    std::vector<std::string> crowd(41, "easy");
    crowd.front() = "--match";
    check_refused(crowd, 2, "39 players at most");

    check_refused({"--match", "hard", "Pat=./no-such-bot"}, 1, "Pat cannot play: cannot start ./no-such-bot");
    check_refused({"--match", "hard", "easy", "--replays", "/dev/null/games"}, 1, "/dev/null/games");
}

}  // namespace snake
