// The database, and the reports that a host reads from it.
#include "server/records/leaderboard.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "server/records/reports.hpp"
#include "shared/platform/files.hpp"
#include "tests/records/either_store.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

constexpr std::chrono::days one_day{1};

Entry entry_for(std::uint8_t player, std::uint32_t score, Day day = test_day, Mode mode = Mode::arena) {
    return {mode, day, {player}, "Zoë", score, "replay-" + std::to_string(score)};
}

}  // namespace

TEST_CASE("a board holds each identity's best, by mode and by day, and the earlier of equals first") {
    const EitherStore store;
    Leaderboard scores{store};
    const Day later = test_day + one_day;
    scores.add(std::array{entry_for(1, 10), entry_for(2, 30), entry_for(1, 30), entry_for(2, 30), entry_for(1, 20)});
    scores.add(std::array{entry_for(1, 25, later), entry_for(3, 40, later), entry_for(1, 99, later, Mode::tron)});

    CHECK(scores.board(Mode::arena, test_day) == std::vector{entry_for(2, 30), entry_for(1, 30)});
    CHECK(scores.board(Mode::arena, later) == std::vector{entry_for(3, 40, later), entry_for(1, 25, later)});
    CHECK(scores.board(Mode::arena, {}) == std::vector{entry_for(3, 40, later), entry_for(2, 30), entry_for(1, 30)});
    CHECK(scores.board(Mode::daily, {}).empty());
    for (const char* kept : {"replay-25", "replay-30", "replay-40", "replay-99"})
        CHECK(scores.replays().at(kept) == Keeping::always);
    CHECK(scores.replays().size() == 4);
}

TEST_CASE("a board keeps its best 100, and that of an old day its best 3") {
    const EitherStore store;
    Leaderboard scores{store};
    std::vector<Entry> crowd;
    for (std::uint8_t player = 1; player <= 120; ++player) crowd.push_back(entry_for(player, player));
    scores.add(crowd);
    for (auto age = one_day; age < recent_days; ++age) scores.add(std::array{entry_for(1, 0, test_day + age)});
    CHECK(scores.board(Mode::arena, test_day).size() == 100);
    scores.add(std::array{entry_for(1, 0, test_day + recent_days)});
    CHECK(scores.board(Mode::arena, test_day).back().score == 118);
    CHECK(scores.board(Mode::arena, {}).back().score == 21);
}

TEST_CASE("results from a clock that is a year ahead cut no board, then or afterwards") {
    const EitherStore store;
    Leaderboard scores{store};
    const auto crowd_on = [&](Day day) {
        for (std::uint8_t player = 1; player <= 10; ++player) scores.add(std::array{entry_for(player, player, day)});
    };
    crowd_on(test_day);
    const Day next_year = test_day + (365 * one_day);
    scores.add(std::array{entry_for(1, 1, next_year)});
    CHECK(scores.board(Mode::arena, test_day).size() == 10);

    for (auto ahead = one_day; ahead <= recent_days; ++ahead)
        scores.add(std::array{entry_for(1, 1, next_year + ahead)});
    crowd_on(test_day + one_day);
    CHECK(scores.board(Mode::arena, test_day + one_day).size() == 10);
}

TEST_CASE("the history holds every result, also those that no board has a place for") {
    const EitherStore store;
    Leaderboard scores{store};
    std::vector<Entry> results{entry_for(1, 9), entry_for(1, 9), entry_for(1, 2)};
    for (std::uint8_t player = 2; player <= 120; ++player) results.push_back(entry_for(player, player));
    const Entry late = results.emplace_back(entry_for(1, 5, test_day + recent_days, Mode::tron));
    CHECK(scores.add(results) == 0);
    CHECK(history_in(store) == results);
    CHECK(history_in(store, Mode::tron) == std::vector{late});
    CHECK(history_in(store, {}, late.day) == std::vector{late});
    CHECK(history_in(store, Mode::arena, late.day).empty());
}

TEST_CASE("those who were pushed off a board come back when others are taken off it") {
    const EitherStore store;
    Leaderboard scores{store};
    const auto add_crowd = [&](std::uint8_t first, std::uint8_t last) {
        std::vector<Entry> crowd;
        for (std::uint8_t player = first; player <= last; ++player) crowd.push_back(entry_for(player, player));
        scores.add(crowd);
    };
    add_crowd(1, 100);
    const std::vector<Entry> honest = scores.board(Mode::arena, {});
    add_crowd(101, 116);
    scores.add(std::array{entry_for(9, 2)});  // a worse round takes nothing from one in reserve
    CHECK(scores.board(Mode::arena, {}).back().score == 17);
    CHECK_FALSE(scores.is_behind_board("replay-16"));
    CHECK(scores.was_behind_board("replay-16"));
    for (std::uint8_t player = 101; player <= 116; ++player) CHECK(scores.remove({player}) == 2);
    CHECK(scores.board(Mode::arena, {}) == honest);
    CHECK(scores.board(Mode::arena, test_day) == honest);

    add_crowd(101, 102);
    CHECK(scores.remove({2}) == 0);  // in reserve, and so never to come back
    scores.forget(std::array<std::string, 1>{"replay-1"});
    scores.remove({102});
    CHECK(scores.board(Mode::arena, {}).back() == Entry{Mode::arena, test_day, {1}, "Zoë", 1, ""});
}

TEST_CASE("a full history drops a tenth, sparing rounds that several people finished, and the boards stay") {
    const EitherStore store;
    Leaderboard scores{store};
    Entry finisher = entry_for(1, 1);
    finisher.place = 1;
    finisher.social = true;
    scores.add(std::array{entry_for(2, 1), entry_for(3, 3)});  // the first has left the finisher's round
    scores.add(std::array{finisher});
    Database{store, scores_schema, Database::Access::write, std::chrono::minutes{5}}.write([](Sql& sql) {
        sql.script("WITH RECURSIVE n(i) AS (SELECT 4 UNION ALL SELECT i + 1 FROM n WHERE i < " +
                   std::to_string(history_places - 2) +
                   ") INSERT INTO history (mode, identity, name, score, day, replay, place) SELECT '', '', '', 0, 0, "
                   "'', 1 FROM n");
    });

    Leaderboard restarted{store};
    CHECK(restarted.add(std::array{entry_for(4, 4)}) == 0);
    CHECK(restarted.add(std::array{entry_for(5, 5)}) == history_places / 10);
    finisher.social = false;
    CHECK(history_in(store, Mode::arena) == std::vector{entry_for(2, 1), finisher, entry_for(4, 4), entry_for(5, 5)});
    CHECK(restarted.board(Mode::arena, {}).size() == 5);
}

TEST_CASE("a result that is added again counts once, and a full board takes only a better one") {
    const EitherStore store;
    Leaderboard scores{store};
    std::vector<Entry> crowd;
    for (int player = 0; player < board_places * players_per_place; ++player) {
        crowd.push_back(entry_for(static_cast<std::uint8_t>(player), 5));
        crowd.back().identity[1] = static_cast<std::uint8_t>(1 + (player / 256));
        crowd.back().token = player;
    }
    scores.add(std::span{crowd}.first(150));
    scores.add(crowd);
    CHECK(history_in(store).size() == crowd.size());
    scores.add(std::array{entry_for(1, 5), entry_for(2, 6)});
    CHECK(scores.players_called(to_hex(PublicKey{1})).empty());
    CHECK(scores.board(Mode::arena, {}).front() == entry_for(2, 6));
}

TEST_CASE("a database that is newer, another program's or no database is refused by name and left untouched") {
    const TempFolder folder;
    const std::filesystem::path file = leaderboard_file(folder.path());
    const auto run = [&](const char* sql) {
        SQLite::Database{file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE}.exec(sql);
    };
    std::string complaint;
    SUBCASE("newer") {
        Leaderboard{{folder.path()}}.add(std::array{entry_for(1, 1)});
        run("PRAGMA user_version = 999");
        complaint = ": it is from a newer version";
    }
    SUBCASE("another program's") {
        run("CREATE TABLE recipes (name)");
        complaint = ": it is not a leaderboard";
    }
    SUBCASE("text") {
        write_file_atomically(file, std::string(500, 'a'));
        complaint = ": file is not a database";
    }
    const std::string before = read_file(file, 1'000'000);
    CHECK_THROWS_WITH(scores_json({folder.path()}, {}), doctest::Contains((file.string() + complaint).c_str()));
    CHECK(read_file(file, 1'000'000) == before);
    CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 1);
}

TEST_CASE("scores come as a table or as JSON, in which a name stays text") {
    const EitherStore store;
    CHECK(scores_json(store, {}) == "[]\n");
    CHECK(scores_table(store, {}).starts_with("no scores yet"));
    CHECK(std::filesystem::is_empty(store.data_folder));

    Entry sly = entry_for(1, 7, test_day, Mode::tron);
    sly.name = R"(蛇"');--\{})";
    Leaderboard{store}.add(std::array{sly, entry_for(2, 9)});
    const auto tron = nlohmann::json::parse(scores_json(store, {.mode = Mode::tron}));
    REQUIRE(tron.size() == 1);
    CHECK(tron[0]["name"] == sly.name);
    CHECK(tron[0]["score"] == 7);
    CHECK(tron[0]["mode"] == "tron");
    CHECK(tron[0]["replay"] == "replay-7");
    CHECK(tron[0]["day"] == "2026-03-14");
    CHECK(nlohmann::json::parse(scores_json(store, {.day = test_day})).size() == 2);
    CHECK(scores_json(store, {.day = test_day + one_day}) == "[]\n");
    const auto history = nlohmann::json::parse(scores_json(store, {.history = true}));
    CHECK(history.at(0)["name"] == sly.name);
    CHECK(history.at(1)["rank"].is_null());
    CHECK(scores_table(store, {}).find(sly.name) != std::string::npos);
}

TEST_CASE("a day is read only as a real YYYY-MM-DD") {
    CHECK(parse_day("2026-03-14") == test_day);
    for (const char* text : {"", "today", "2026-02-30", "2026-3-14", "2026-03-14x", "14-03-2026"}) {
        CHECK_FALSE(parse_day(text));
    }
}

}  // namespace snake
