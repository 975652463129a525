// `snake-server backup` and `restore`: beside a busy server, with bad files, and killed at any moment.
#include "server/dedicated/backup.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <map>
#include <thread>

#include "server/dedicated/sanctions.hpp"
#include "server/records/leaderboard.hpp"
#include "server/records/reports.hpp"
#include "server/runtime/storage.hpp"
#include "shared/game/rng.hpp"
#include "shared/platform/files.hpp"
#include "shared/replay/replay.hpp"
#include "tests/dedicated/live_server.hpp"
#include "tests/records/either_store.hpp"

namespace snake {
namespace {

namespace fs = std::filesystem;

// A release's data folder, with the given fixture's files.
struct FixtureFolder : TempFolder {
    explicit FixtureFolder(const std::string& fixture) {
        fs::copy(SNAKE_SOURCE_DIR "/tests/fixtures/" + fixture, path(), fs::copy_options::recursive);
    }
};

// All that a backup should hold, as its readers give it.
std::map<std::string, std::string> data_in(const fs::path& folder) {
    constexpr std::size_t limit = 1'000'000;
    std::map<std::string, std::string> data{{"key", read_file(folder / "server.key", limit)},
                                            {"boards", scores_json({folder}, {})},
                                            {"history", scores_json({folder}, {.history = true})}};
    const Sanctions sanctions = SanctionList{{folder}}.current();
    for (const Ban& ban : sanctions.bans) data["bans"] += to_string(ban.target) + ban.name + ban.reason + ban.term({});
    for (const auto& [identity, name] : sanctions.mutes) data["mutes"] += to_hex(identity) + name;
    for (const fs::path& file : replay_files(replay_folder(folder)))
        data[file.filename().string()] = read_file(file, limit);
    return data;
}

Words command_on(const fs::path& folder, const std::string& command, const fs::path& file) {
    return {program("snake-server"), command, file.string(), "--data-dir", folder.string()};
}

// Runs it whole once for its length, and then again and again, killed at a random point of that time.
void kill_at_any_moment(const std::function<Words()>& prepare, const std::function<void()>& check) {
    const Words first = prepare();
    const Time start = Time::clock::now();
    REQUIRE(run_to_end(first).status == 0);
    const Duration length = Time::clock::now() - start;
    Rng rng{1};
    for (int run = 0; run < 40; ++run) {
        Process process{prepare()};
        std::this_thread::sleep_for(length * rng.below(1000) / 1000);
        process.signal(SIGKILL);
        process.await_exit();
        check();
    }
}

TEST_CASE("a backup restores the key, scores, bans and replays, and keeps what it replaces") {
    const FixtureFolder source{"party-server-2"};
    const FixtureFolder target{"cup-server-3"};
    const TempFolder other;
    const auto replaced = data_in(target.path());
    const fs::path file = other / "mönday's backup";
    CHECK(holds(run_to_end(command_on(source.path(), "backup", file)).output, "3 replays"));
    CHECK(fs::status(file).permissions() == fs::perms{0600});

    CHECK_FALSE(holds(run_to_end(command_on(other / "new", "restore", file)).output, "what was there"));
    CHECK(data_in(other / "new") == data_in(source.path()));
    CHECK(fs::status(other / "new/server.key").permissions() == fs::perms{0600});

    CHECK(holds(run_to_end(command_on(target.path(), "restore", file)).output, "before-restore-1"));
    CHECK(holds(run_to_end(command_on(target.path(), "restore", file)).output, "before-restore-2"));
    CHECK(data_in(target.path()) == data_in(source.path()));
    CHECK(data_in(target / "before-restore-1") == replaced);

    LiveServer server{target.path()};
    CHECK(holds(server.admin({"bans"}).output, "192.0.2.0/24"));
    CHECK(run_to_end(command_on(target.path(), "backup", file)).status == 0);
    const Finished refused = run_to_end(command_on(target.path(), "restore", file));
    CHECK(refused.status == 1);
    CHECK(holds(refused.output, "stop it first"));
}

TEST_CASE("backups move a host to PostgreSQL and back with nothing lost" * doctest::skip(lacks_postgres())) {
    const FixtureFolder source{"party-server-2"};
    const TempFolder other;
    SanctionList{{source.path()}}.change([](Sanctions& list) { list.mutes[{7}] = "Zoë"; });
    std::vector<Entry> crowd;  // of several pages, and with a reserve
    crowd.reserve(6000);
    for (std::uint32_t score = 0; score < 6000; ++score)
        crowd.push_back({.identity = {static_cast<std::uint8_t>(score)}, .score = score % 700, .token = score});
    Leaderboard{{source.path()}}.add(crowd);
    write_backup({source.path()}, other / "there");

    const std::string url = common_postgres().new_database();
    write_file_atomically(other / "server.toml", "store.url = '" + url + "'");
    const auto on_postgres = [&](Words words) {
        words.insert(words.end(), {"--config", other / "server.toml", "--data-dir", other / "tool"});
        return run_server_command(words).output;
    };
    CHECK(holds(on_postgres({"backup", other / "back"}), "no server's data"));
    {
        const LiveServer server{other / "first", {"--set", "store.url=" + url}};
        CHECK(holds(on_postgres({"restore", other / "there"}), "stop them all first"));
    }
    CHECK(holds(on_postgres({"restore", other / "there"}), "restored the key, scores, bans and 3 replays"));
    CHECK(on_postgres({"scores", "--history", "--json"}) == scores_json({source.path()}, {.history = true}));
    CHECK(on_postgres({"verify", replay_files(source / "replays").at(0).filename()}).starts_with("verified"));
    CHECK(holds(on_postgres({"restore", other / "there"}), "already holds"));

    LiveServer server{other / "second", {"--set", "store.url=" + url}};
    CHECK(holds(server.admin({"bans"}).output, "192.0.2.0/24"));
    CHECK(holds(on_postgres({"backup", other / "back"}), "saved the key, scores, bans and 3 replays"));
    CHECK_FALSE(fs::exists(other / "back.part.data"));
    restore_backup({other / "home"}, other / "back");
    CHECK(data_in(other / "home") == data_in(source.path()));
    for (const std::string table : {"entries", "history", "replays"}) {
        const auto rows_in = [&](const fs::path& folder) {
            return Database{{folder}, scores_schema}.query("SELECT * FROM " + table + " ORDER BY 1");
        };
        CHECK(rows_in(other / "home") == rows_in(source.path()));
    }
}

// The fixture is as the fourth release wrote it, so never make it anew.
TEST_CASE("the data folder of the fourth release opens whole, and so does its backup in either store") {
    const FixtureFolder folder{"server-4"};
    const EitherStore restored;
    restore_backup(restored, folder / "backup");
    for (const StoreAddress& store : std::array<StoreAddress, 2>{{{folder.path()}, restored}}) {
        CHECK(scores_json(store, {.history = true}) == read_file(folder / "history.json", 1000));
        const Entry best = Leaderboard{store}.board(Mode::arena, {}).at(0);
        CHECK(best.name == "Łukasz");
        CHECK(Leaderboard{store}.was_behind_board(best.replay));
        CHECK(verify_report(best.replay, store).starts_with("verified: arena"));

        const Sanctions sanctions = SanctionList{store}.current();
        REQUIRE(sanctions.bans.size() == 2);
        CHECK(sanctions.bans[0] == Ban{Subnet{ipv4(0xC0000200), 24}, "", "Ärger 蛇"});
        CHECK(sanctions.bans[1].until);
        CHECK(sanctions.mutes.at(Leaderboard{store}.board(Mode::arena, {}).at(1).identity) == "Zoë");
        CHECK(to_hex(Storage{store, [](Severity, std::string_view) {}}.identity().public_key)
                  .starts_with("f4aeebafe2cb"));
    }
}

TEST_CASE("a backup replaces no other kind of file, and a restore of a bad one changes nothing") {
    const FixtureFolder folder{"party-server-2"};
    const TempFolder other;
    const auto before = data_in(folder.path());
    CHECK_THROWS_WITH(write_backup({other.path()}, other / "b"), doctest::Contains{"no server's data"});
    for (const char* name : {"scores.db", "server.key", "replays"}) {
        CHECK_THROWS_WITH(write_backup({folder.path()}, folder / name), doctest::Contains{"will not replace"});
        CHECK_THROWS_WITH(restore_backup({folder.path()}, folder / name), doctest::Contains{"Nothing was changed"});
    }

    write_backup({folder.path()}, other / "b");
    const std::string whole = read_file(other / "b", 10'000'000);
    const auto changed = [&](std::size_t at, const std::string& text) {
        return std::string{whole}.replace(at, text.size(), text);
    };
    for (const auto& bad :
         std::map<std::string, std::string>{{"malformed", whole.substr(0, whole.size() / 2)},
                                            {"newer version", changed(63, "\x7F")},
                                            {"damaged at \"server", changed(whole.find(before.at("key")), "x")},
                                            {"damaged at \"../", changed(whole.find("server.key"), "../")}}) {
        write_file_atomically(other / "b", bad.second);
        CHECK_THROWS_WITH(restore_backup({folder.path()}, other / "b"), doctest::Contains{bad.first.c_str()});
    }
    CHECK(data_in(folder.path()) == before);
    CHECK_FALSE(fs::exists(folder / "before-restore-1"));
}

TEST_CASE("a backup of a busy server, or of one that was killed, holds every round up to some point, with its replay") {
    const TempFolder folder;
    const TempFolder other;
    Process server{{program("endless-rounds"), folder.path().string()}};
    for (std::uint32_t rounds = 10; rounds <= 100; rounds += 10) {
        server.await_line("round " + std::to_string(rounds));
        if (rounds == 100) {
            server.signal(SIGKILL);
            server.await_exit();
        }
        write_backup({folder.path()}, other / "backup");
        restore_backup({other / "restored"}, other / "backup");
        std::uint32_t round = 0;
        Leaderboard{{other / "restored"}}.history({}, {}, [&](const Entry& entry) {
            CHECK(entry.score == ++round);
            CHECK(inspect_replay(replay_folder(other / "restored") / entry.replay).info.value().footer.value().score ==
                  round);
        });
        CHECK(round >= rounds);
    }
}

TEST_CASE("a backup that is killed at any moment leaves the earlier one, or the new") {
    const FixtureFolder earlier{"cup-server-3"};
    const FixtureFolder folder{"party-server-2"};
    const TempFolder other;
    const std::array outcomes{data_in(earlier.path()), data_in(folder.path())};
    kill_at_any_moment(
        [&] {
            write_backup({earlier.path()}, other / "backup");
            return command_on(folder.path(), "backup", other / "backup");
        },
        [&] {
            const TempFolder restored;
            restore_backup({restored.path()}, other / "backup");
            CHECK(std::ranges::count(outcomes, data_in(restored.path())) == 1);
        });
}

TEST_CASE("after a restore that is killed at any moment, a server starts with all of the old data or all of the new") {
    const FixtureFolder source{"party-server-2"};
    write_backup({source.path()}, source / "backup");
    const auto old_data = data_in(FixtureFolder{"cup-server-3"}.path());
    const auto new_data = data_in(source.path());
    std::optional<FixtureFolder> folder;
    kill_at_any_moment([&] { return command_on(folder.emplace("cup-server-3").path(), "restore", source / "backup"); },
                       [&] {
                           const LiveServer server{folder->path()};
                           const bool restored = fs::exists(*folder / "before-restore-1");
                           CHECK(data_in(folder->path()) == (restored ? new_data : old_data));
                           if (restored) CHECK(data_in(*folder / "before-restore-1") == old_data);
                       });
}

}  // namespace
TEST_CASE("restoring a backup that has no key keeps the server's") {
    const FixtureFolder from{"server-2"};
    const FixtureFolder to{"cup-server-3"};
    const std::string key = read_file(to / "server.key", 1000);
    CHECK(write_backup({from.path()}, from / "backup").starts_with("saved scores and 1 replay "));
    CHECK(restore_backup({to.path()}, from / "backup").starts_with("restored scores and 1 replay "));
    CHECK(read_file(to / "server.key", 1000) == key);
}

TEST_CASE("the write-ahead log of a crashed release costs no backup that is copied beside it") {
    const FixtureFolder folder{"cup-server-3"};
    const std::string scores = scores_json({folder.path()}, {});
    const FixtureFolder copy{"cup-server-3"};
    bool upgraded = false;
    SUBCASE("a copy of that release") {}
    SUBCASE("a copy of this one") { upgraded = true; }
    if (upgraded) {
        const Leaderboard migrated{{copy.path()}};
    }
    const std::string crash =
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('PRAGMA journal_mode = WAL'); "
        "db.execute('DELETE FROM entries'); db.commit(); os._exit(0)";
    REQUIRE(run_to_end({"python3", "-c", crash, (folder / "scores.db").string()}).status == 0);
    REQUIRE_FALSE(fs::is_empty(folder / "scores.db-wal"));

    fs::copy_file(copy / "scores.db", folder / "scores.db", fs::copy_options::overwrite_existing);
    const Leaderboard opened{{folder.path()}};
    if (!upgraded) fs::rename(folder / "scores.db.before-wal", folder / "scores.db");
    CHECK(scores_json({folder.path()}, {}) == scores);
}

}  // namespace snake
