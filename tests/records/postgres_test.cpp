// What only a shared store has: many servers at once, outages, and replays that are uploaded.
#include <doctest/doctest.h>

#include <future>

#include "server/records/records.hpp"
#include "server/records/replay_table.hpp"
#include "server/records/reports.hpp"
#include "shared/platform/key_file.hpp"
#include "shared/replay/replay.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/postgres.hpp"

namespace snake {
namespace {

void play_round_on(Records& records, std::uint64_t seed) {
    const auto observe = [&](const RoundStart& start) { return records.observe(start); };
    ObservedGame{{.seats = 3, .round_length = std::chrono::seconds{30}}, seed, observe, 2}.play_out();
}

void ignore_warning(const std::string& /*line*/) {}

TEST_CASE("servers that start at once on an empty database get one key, and fill one board" *
          doctest::skip(lacks_postgres())) {
    const TempFolder folder;
    const StoreAddress store{folder.path(), common_postgres().new_database()};
    std::vector<std::future<PublicKey>> keys;
    keys.reserve(8);
    for (std::uint8_t server = 0; server < 8; ++server) {
        keys.push_back(std::async(std::launch::async, [&store, server] {
            const PublicKey key = shared_identity(store).public_key;
            Leaderboard scores{store};
            for (std::uint8_t player = 0; player < 20; ++player)
                scores.add(std::array{Entry{.identity = {server, player}, .score = (player * 8U) + server}});
            return key;
        }));
    }
    std::set<PublicKey> found;
    for (auto& key : keys) found.insert(key.get());
    CHECK(found.size() == 1);
    const std::vector<Entry> board = Leaderboard{store}.board(Mode::arena, {});
    REQUIRE(board.size() == 100);
    CHECK(board.front().score == 159);
    CHECK(board.back().score == 60);
}

TEST_CASE("the first server brings its own key, and a newer database is refused" * doctest::skip(lacks_postgres())) {
    const TempFolder folder;
    const StoreAddress store{folder.path(), common_postgres().new_database()};
    const KeyPair own = load_or_create_identity(folder / "server.key");
    CHECK(shared_identity(store).public_key == own.public_key);
    Sql::open(store, "")->script("UPDATE store SET version = 99");
    CHECK_THROWS_WITH(scores_json(store, {}), doctest::Contains{"store.url: it is from a newer version"});
}

TEST_CASE("a server shows the scores of another unasked, and serves its replays" * doctest::skip(lacks_postgres())) {
    const TempFolder folder;
    const std::string url = common_postgres().new_database();
    Records idle{{folder / "idle", url}, ignore_warning};
    Records busy{{folder / "busy", url}, ignore_warning};
    idle.flush();
    play_round_on(busy, 1);
    busy.flush();
    await_true("both scores", [&] { return idle.top_scores({}, test_day).size() == 2; });
    CHECK(idle.read_replay({idle.top_scores({}, test_day)[0].replay}, {}).get().status == ReplayPart::Status::found);
    CHECK_FALSE(Leaderboard{{{}, url}}.was_behind_board("\xFF"));
}

TEST_CASE("results and replays wait while PostgreSQL is down, and are then saved once" *
          doctest::skip(lacks_postgres())) {
    const TempFolder folder;
    TestPostgres postgres;
    const StoreAddress store{folder.path(), postgres.new_database()};
    Records records{store, ignore_warning};
    postgres.stop();
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        play_round_on(records, seed);
        records.flush();
    }
    CHECK(replay_files(folder / "uploads").size() == 3);
    postgres.start();
    await_true("the uploads", [&] { return replay_files(folder / "uploads").empty(); });
    CHECK(history_in(store).size() == 6);
    for (const Entry& entry : history_in(store)) CHECK(verify_report(entry.replay, store).starts_with("verified"));
    CHECK_THROWS_WITH(verify_report("other", store), doctest::Contains{"is neither a file nor a replay"});
}

// A commit waits for a standby that never comes. Ending that wait breaks the connection, with the commit made.
TEST_CASE("a commit whose answer is lost is not saved twice" * doctest::skip(lacks_postgres())) {
    const TempFolder folder;
    TestPostgres postgres{{"fsync=off", "synchronous_standby_names=absent", "synchronous_commit=local"}};
    const StoreAddress store{folder.path(), postgres.new_database()};
    const Leaderboard made{store};
    const auto sql = Sql::open(store, "");
    std::atomic<bool> warned = false;
    sql->script("ALTER ROLE snake SET synchronous_commit = on");
    Records records{store, [&](const std::string& line) { warned = warned || line.starts_with("scores are not"); }};
    records.flush();
    sql->script("ALTER ROLE snake RESET synchronous_commit");
    play_round_on(records, 1);
    await_true("a commit to cut off", [&] {
        return !sql->query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
                    .empty();
    });
    await_true("the uploads", [&] { return warned && replay_files(folder / "uploads").empty(); });
    CHECK(history_in(store).size() == 2);
}

TEST_CASE("a start uploads what a crash left, and leaves the replays of SQLite alone" *
          doctest::skip(lacks_postgres())) {
    const TempFolder folder;
    const StoreAddress store{folder.path(), common_postgres().new_database()};
    for (const char* name : {"replays", "uploads"})
        std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/rules-2", folder / name);
    Records{store, ignore_warning}.flush();
    CHECK(verify_report("tron.snakereplay", store).starts_with("verified: tron"));
    CHECK(replay_files(folder / "uploads").empty());
    CHECK(replay_files(folder / "replays").size() == 5);
}

}  // namespace
}  // namespace snake
