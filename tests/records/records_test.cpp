// The whole way from a round to the disk, and what happens when the disk or the process fails.
#include "server/records/records.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <doctest/doctest.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <map>
#include <mutex>

#include <nlohmann/json.hpp>

#include "server/records/leaderboard.hpp"
#include "server/records/reports.hpp"
#include "shared/platform/files.hpp"
#include "shared/replay/replay.hpp"
#include "tests/records/either_store.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

namespace fs = std::filesystem;

const Setup half_minute{.seats = 3, .round_length = std::chrono::seconds{30}};

// Records in a folder, with the warnings that they gave.
class RecordsBench {
public:
    explicit RecordsBench(StoreAddress address) : store{std::move(address)} {}

    ObservedGame begin(std::uint64_t seed, int people = 1, const Setup& setup = half_minute) {
        return {setup, seed, [this](const RoundStart& start) { return records.observe(start); }, people};
    }

    // Returns the score of seat 0.
    std::uint32_t play(std::uint64_t seed, int people = 1) {
        ObservedGame round = begin(seed, people);
        round.play_out();
        records.flush();
        return round.game.world.seats[0].score;
    }

    // Those in PostgreSQL are downloaded first.
    [[nodiscard]] std::vector<fs::path> files() const {
        const fs::path folder = replay_folder(store.data_folder);
        if (!store.shared()) return replay_files(folder);
        fs::remove_all(folder);
        fs::create_directory(folder);
        for (const SqlRow& row : Database{store, scores_schema}.query("SELECT name, content FROM replay_files"))
            LockedFile::open(folder / row[0].text(), LockedFile::Access::create_new).value().append(row[1].blob());
        return replay_files(folder);
    }
    [[nodiscard]] std::vector<Entry> board() const { return Leaderboard{store}.board(Mode::arena, {}); }

    std::ptrdiff_t warnings_with(std::string_view words) {
        const std::scoped_lock lock{mutex_};
        return std::ranges::count_if(warnings_,
                                     [&](const auto& line) { return line.find(words) != std::string::npos; });
    }

private:
    std::mutex mutex_;
    std::vector<std::string> warnings_;

public:
    StoreAddress store;
    Records records{store, [this](const std::string& line) {
                        const std::scoped_lock lock{mutex_};
                        warnings_.push_back(line);
                    }};
};

void play_until_steered(ObservedGame& round, SeatId seat = {}) {
    const auto is_its_turn = [&](const Command& command) {
        return std::holds_alternative<Turn>(command) && std::get<Turn>(command).seat == seat;
    };
    while (std::ranges::none_of(round.game.commands, is_its_turn)) round.tick();
}

ReplayPart::Status fetch(RecordsBench& server, const std::string& replay) {
    return server.records.read_replay({replay}, {}).get().status;
}

// While it lives no file can grow, as on a full disk.
class FullDisk {
public:
    FullDisk() : handler_{std::signal(SIGXFSZ, SIG_IGN)} {
        ::getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit none{0, usual_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &none);
    }
    ~FullDisk() {
        ::setrlimit(RLIMIT_FSIZE, &usual_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit usual_{};
};

// While it lives the folder cannot be written. Root writes anywhere, so root becomes another user meanwhile.
class ReadOnly {
public:
    explicit ReadOnly(fs::path folder) : folder_{std::move(folder)} {
        constexpr uid_t nobody = 65534;
        fs::permissions(folder_, fs::perms{0555});
        if (user_ == 0) REQUIRE(::seteuid(nobody) == 0);
    }
    ~ReadOnly() {
        if (::seteuid(user_) != 0) std::abort();
        fs::permissions(folder_, fs::perms::owner_all);
    }

private:
    fs::path folder_;
    uid_t user_ = ::geteuid();
};

// While it lives the process can have only so many files open.
class FewFiles {
public:
    explicit FewFiles(rlim_t most) {
        ::getrlimit(RLIMIT_NOFILE, &usual_);
        const rlimit few{most, usual_.rlim_max};
        REQUIRE(::setrlimit(RLIMIT_NOFILE, &few) == 0);
    }
    ~FewFiles() { ::setrlimit(RLIMIT_NOFILE, &usual_); }

private:
    rlimit usual_{};
};

}  // namespace

TEST_CASE("a round's people rank and its bots do not, and each entry names a replay that verifies to its score") {
    const EitherStore store;
    RecordsBench server{store};
    const std::uint32_t score = server.play(1);
    REQUIRE(score > 0);

    const std::vector<ScoreRow> rows{{"Player 0", score, identity_in({0}), server.board().at(0).replay}};
    CHECK(server.records.top_scores({Mode::arena, false}, test_day) == rows);
    CHECK(server.records.top_scores({Mode::arena, true}, test_day) == rows);
    CHECK(server.records.top_scores({Mode::arena, true}, test_day + std::chrono::days{1}).empty());
    CHECK(server.records.top_scores({Mode::tron, false}, test_day).empty());
    CHECK(RecordsBench{store}.records.top_scores({Mode::arena, false}, test_day) == rows);

    const std::string report = verify_report(server.board().at(0).replay, store);
    CHECK(report.find(" " + std::to_string(score) + "  Player 0 ") != std::string::npos);
    CHECK(server.warnings_with("") == 0);
}

TEST_CASE("an unranked round is recorded and in the history, with its room and places, but on no board") {
    const EitherStore store;
    RecordsBench server{store};
    const auto unranked = [&](RoundStart start) {
        start.ranked = false;
        return server.records.observe(start);
    };
    ObservedGame{half_minute, 1, unranked, 3}.play_out();
    server.records.flush();
    CHECK(server.board().empty());

    const auto history = nlohmann::json::parse(scores_json(store, {.history = true}));
    const auto result = nlohmann::json::parse(verify_json(server.files().at(0), {})).at("result");
    REQUIRE(history.size() == 3);
    CHECK(result["winner"] == result["places"][0]["name"]);
    for (const auto& row : history) {
        CHECK(row["room"] == "the room");
        CHECK(std::ranges::count_if(result["places"], [&](const auto& place) {
                  return place["name"] == row["name"] && place["place"] == row["place"] &&
                         place["score"] == row["score"];
              }) == 1);
    }
}

TEST_CASE("a round with no person in it leaves no file") {
    const EitherStore store;
    RecordsBench server{store};
    server.play(1, 0);
    CHECK(server.files().empty());
    CHECK(server.board().empty());
}

TEST_CASE("a person who leaves mid-round keeps the score that they had, and so does one whose room closes") {
    const EitherStore store;
    RecordsBench server{store};
    std::map<PublicKey, std::uint32_t> expected;
    {
        ObservedGame round = server.begin(1, 2, {.seats = 3});
        const std::vector<Seat>& seats = round.game.world.seats;
        while (seats[0].score == 0) round.tick();
        expected[identity_in({0})] = seats[0].score;
        round.tick(std::array<Command, 2>{command::Leave{{0}}, command::Join{{0}, "Successor", true}});
        server.records.flush();
        const fs::path in_play = store.data_folder / (store.shared() ? "uploads" : "replays");
        CHECK(verify_report(in_play / server.board().at(0).replay, {}).find("left") != std::string::npos);
        while (seats[0].score <= expected.begin()->second || seats[1].score == 0) round.tick();
        expected[identity_in({1})] = seats[1].score;
    }
    server.records.flush();
    std::map<PublicKey, std::uint32_t> ranked;
    for (const Entry& entry : server.board()) ranked[entry.identity] = entry.score;
    CHECK(ranked == expected);
    CHECK(verify_report(server.files().at(0), {}).find("the room closed") != std::string::npos);
}

TEST_CASE("125 rooms record at once, on two servers that share a store") {
    const EitherStore store;
    std::array<RecordsBench, 2> servers{RecordsBench{store}, RecordsBench{store.neighbour()}};
    std::deque<ObservedGame> rounds;
    for (std::size_t room = 0; room < 125; ++room) {
        rounds.push_back(servers[room % 2].begin(room, 2, {.seats = 2, .round_length = Ticks{200}}));
    }
    while (!rounds.back().game.over()) {
        for (ObservedGame& round : rounds) round.tick();
    }
    for (RecordsBench& server : servers) {
        server.records.flush();
        CHECK(server.warnings_with("") == 0);
    }
    CHECK(servers[0].files().size() == 125);
    for (const fs::path& file : servers[0].files())
        CHECK(verify_report(file, {}).find("201 ticks") != std::string::npos);
    CHECK(servers[1].records.top_scores({}, test_day).size() == 2);
}

TEST_CASE("the oldest replays are pruned to the limit, but not one that ranks, is being written or is not ours") {
    const TempFolder folder;
    RecordsBench server{{folder.path()}};
    server.play(1);
    const fs::path replays = replay_folder(folder.path());
    const fs::path ranked = server.files().at(0);
    const std::uintmax_t size = disk_usage(ranked);
    for (const char* name : {"1.snakereplay", "2.snakereplay", "3.snakereplay"}) fs::copy(ranked, replays / name);
    write_file_atomically(replays / "0.snakereplay", "not ours");

    server.records.limit_replays((3 * size) + disk_usage(replays / "0.snakereplay"));
    server.records.flush();
    CHECK_FALSE(fs::exists(replays / "1.snakereplay"));
    CHECK(fs::exists(replays / "2.snakereplay"));

    RecordsBench other{{folder.path()}};
    std::optional<ObservedGame> in_play = other.begin(2);
    play_until_steered(*in_play);
    for (int tick = 0; tick < ticks_per_second; ++tick) in_play->tick();
    other.records.flush();
    server.records.limit_replays(0);
    server.records.flush();
    CHECK(server.files().size() == 3);
    in_play.reset();
    other.records.flush();
    server.play(1);  // no better than before
    CHECK(server.files() == std::vector{ranked, replays / "0.snakereplay"});
}

TEST_CASE("a pruning that has failed is tried again, though no more is recorded") {
    const TempFolder folder;
    RecordsBench server{{folder.path()}};
    server.play(1);
    fs::copy(server.files().at(0), replay_folder(folder.path()) / "1-spare.snakereplay");
    fs::permissions(folder.path(), fs::perms{0755});
    {
        const ReadOnly locked{replay_folder(folder.path())};
        server.records.limit_replays(0);
        server.records.flush();
    }
    REQUIRE(server.warnings_with("replays are not being pruned: cannot delete") == 1);
    REQUIRE(server.files().size() == 2);
    server.records.flush();
    CHECK(server.files().size() == 1);
}

TEST_CASE("small replays are pruned by the blocks that they take") {
    const TempFolder folder;
    RecordsBench server{{folder.path()}};
    constexpr std::uint64_t limit = 64 << 10;
    server.records.limit_replays(limit);
    for (int count = 0; count < 100; ++count) {
        ObservedGame round = server.begin(1, 1, {.seats = 1});
        play_until_steered(round);
    }
    server.records.flush();
    std::uint64_t used = 0;
    for (const fs::path& file : server.files()) {
        struct stat status{};
        REQUIRE(::stat(file.c_str(), &status) == 0);
        used += static_cast<std::uint64_t>(status.st_blocks) * 512;
    }
    CHECK(history_in({folder.path()}).size() == 100);
    CHECK(used <= limit);
    CHECK_FALSE(server.files().empty());
}

TEST_CASE("a round abandoned at 0 is in the history, but on no board") {
    const EitherStore store;
    RecordsBench server{store};
    {
        ObservedGame round = server.begin(1);
        play_until_steered(round);
        round.tick(std::array<Command, 1>{command::Leave{{0}}});
    }
    server.records.flush();
    CHECK(history_in(store).size() == 1);
    CHECK(server.board().empty());
}

TEST_CASE("a stay with no turn and no score leaves no result and no replay, ranked or not") {
    const EitherStore store;
    for (const bool ranked : {true, false}) {
        const std::size_t before = history_in(store).size();
        RecordsBench server{store};
        const auto observe = [&](RoundStart start) {
            start.ranked = ranked;
            return server.records.observe(start);
        };
        const auto cut_off = [&](std::uint64_t seed, int people, std::optional<SeatId> steered) {
            ObservedGame round{half_minute, seed, observe, people};
            while (!round.game.world.seats[2].played) round.tick();
            round.tick(std::array<Command, 2>{command::Leave{{0}}, command::Join{{0}, "Successor", true}});
            if (steered) play_until_steered(round, *steered);
        };
        for (std::uint64_t seed = 0; seed < 50; ++seed) cut_off(seed, 3, {});
        cut_off(1, 1, SeatId{0});  // the bot that takes the seat is not the person who left it
        server.records.flush();
        CHECK(history_in(store).size() == before);
        CHECK(server.files().size() == before);

        cut_off(1, 2, SeatId{1});
        server.records.flush();
        REQUIRE(history_in(store).size() == before + 1);
        CHECK(history_in(store).back().identity == identity_in({1}));
        CHECK(server.files().size() == before + 1);
    }
}

TEST_CASE("abandoned and one-player rounds are pruned before older ones that several people finished") {
    const EitherStore store;
    RecordsBench server{store};
    const auto unranked = [&](RoundStart start) {
        start.ranked = false;
        return server.records.observe(start);
    };
    ObservedGame{half_minute, 1, unranked, 2}.play_out();
    server.records.flush();
    const fs::path party = server.files().at(0);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        ObservedGame{half_minute, seed, unranked, 1}.play_out();
        ObservedGame abandoned{half_minute, seed, unranked, 3};
        play_until_steered(abandoned);
        for (int tick = 0; tick < 150; ++tick) abandoned.tick();
    }
    server.records.flush();
    CHECK(server.files().size() == 21);
    CHECK(fetch(server, party.filename().string()) == ReplayPart::Status::gone);  // it was never public
    server.records.limit_replays(store.shared() ? fs::file_size(party) : disk_usage(party));
    server.records.flush();
    CHECK(server.files() == std::vector{party});
    server.records.limit_replays(0);
    server.records.flush();
    CHECK(server.files().empty());
    CHECK(Leaderboard{store}.replays().empty());
}

TEST_CASE("a replay is served once its round is over, and still when its score has been beaten") {
    const EitherStore store;
    RecordsBench server{store};
    RecordsBench neighbour{store.neighbour()};
    ObservedGame round = server.begin(1);
    while (round.game.world.seats[0].score == 0) round.tick();
    round.tick(std::array<Command, 1>{command::Leave{{0}}});
    server.records.flush();
    const std::string replay = server.board().at(0).replay;
    CHECK(server.records.top_scores({}, test_day).at(0).replay.empty());
    CHECK(fetch(server, replay) == ReplayPart::Status::gone);
    CHECK(fetch(neighbour, replay) == ReplayPart::Status::gone);

    round.play_out();
    server.records.flush();
    CHECK(server.records.top_scores({}, test_day).at(0).replay == replay);
    server.play(1);
    REQUIRE(server.board().at(0).replay != replay);
    CHECK(fetch(server, replay) == ReplayPart::Status::found);
    CHECK(fetch(neighbour, replay) == ReplayPart::Status::found);

    neighbour.records.limit_replays(0);
    neighbour.records.flush();
    CHECK(fetch(server, replay) == ReplayPart::Status::gone);
    CHECK(fetch(server, server.board().at(0).replay) == ReplayPart::Status::found);
}

TEST_CASE("1,100 rounds record at once with few open files, and none is pruned while in play") {
    const EitherStore store;
    RecordsBench server{store};
    const FewFiles few{256};
    std::deque<ObservedGame> rounds;
    for (std::size_t room = 0; room < 1100; ++room)
        rounds.push_back(server.begin(room, 1, {.width = 20, .height = 20, .seats = 1}));
    const auto play_a_second = [&] {
        for (ObservedGame& round : rounds) {
            for (int tick = 0; tick < ticks_per_second; ++tick) round.tick();
        }
        server.records.flush();
    };
    for (ObservedGame& round : rounds) play_until_steered(round);
    play_a_second();
    server.records.limit_replays(0);
    play_a_second();
    server.records.limit_replays(default_replay_bytes);
    rounds.clear();
    server.records.flush();
    CHECK(server.warnings_with("") == 0);
    const std::vector<fs::path> files = server.files();
    CHECK(files.size() == 1100);
    CHECK(std::ranges::all_of(files, [](const fs::path& file) { return load_replay(file).info().footer.has_value(); }));
}

TEST_CASE("when scores.db is taken from under a server, later scores go to the file now at its path") {
    const TempFolder folder;
    const fs::path file = leaderboard_file(folder.path());
    RecordsBench server{{folder.path()}};
    server.play(1);
    std::size_t expected = 1;
    SUBCASE("deleted") { fs::remove(file); }
    SUBCASE("deleted with its folder") { fs::remove_all(folder.path()); }
    SUBCASE("replaced by a backup") {
        const TempFolder other;
        Leaderboard{{other.path()}}.add(std::array{Entry{.score = 1}, Entry{.score = 2}});
        fs::rename(leaderboard_file(other.path()), file);
        expected = 3;
    }
    const std::uint32_t score = server.play(2);
    CHECK(server.warnings_with("scores.db was deleted") == 1);
    const std::vector<Entry> history = history_in({folder.path()});
    REQUIRE(history.size() == expected);
    CHECK(history.back().score == score);
}

TEST_CASE("a plain copy of a running server's scores.db holds its scores, and an older one can be copied over it") {
    const TempFolder folder;
    const TempFolder copy;
    RecordsBench server{{folder.path()}};
    server.play(1);
    fs::copy(leaderboard_file(folder.path()), copy.path());
    CHECK(history_in({copy.path()}).size() == 1);

    fs::copy(SNAKE_SOURCE_DIR "/tests/fixtures/server-2/scores.db", folder.path(),
             fs::copy_options::overwrite_existing);
    server.play(2);
    server.records.flush();
    CHECK(server.records.top_scores({}, test_day).size() == 3);
    CHECK(history_in({folder.path()}).size() == 3);
}

TEST_CASE("a write that a crash cut short is undone, but not into a backup that has been copied back since") {
    const TempFolder folder;
    const TempFolder backup;
    const TempFolder crashed;
    RecordsBench server{{folder.path()}};
    server.play(1);
    fs::copy(leaderboard_file(folder.path()), backup.path());
    server.play(2);
    {
        SQLite::Database writer{leaderboard_file(folder.path()).string(), SQLite::OPEN_READWRITE};
        writer.exec("BEGIN; PRAGMA user_version = 4; DELETE FROM history");
        sqlite3_db_cacheflush(writer.getHandle());
        for (const char* name : {"scores.db", "scores.db-journal"}) fs::copy(folder / name, crashed.path());
    }
    std::size_t expected = 2;
    SUBCASE("as the crash left it") {}
    SUBCASE("with the backup") {
        fs::copy(leaderboard_file(backup.path()), crashed.path(), fs::copy_options::overwrite_existing);
        expected = 1;
    }
    CHECK(history_in({crashed.path()}).size() == expected);
}

TEST_CASE("a full disk is warned of once, the game goes on, and its scores are saved when there is room again") {
    const TempFolder folder;
    RecordsBench server{{folder.path()}};
    std::uint32_t score = 0;
    {
        const FullDisk full;
        score = server.play(1);
        server.play(1);
    }
    CHECK(server.warnings_with("a round is not being recorded: cannot write") == 1);
    CHECK(server.warnings_with("scores are not being saved: cannot write") == 1);
    server.records.flush();
    CHECK(server.files().empty());
    CHECK(server.board() == std::vector<Entry>{{Mode::arena, test_day, identity_in({0}), "Player 0", score, ""}});
    CHECK(history_in({folder.path()}).size() == 2);  // each once, however often it was tried
    server.play(2);
    CHECK(server.files().size() == 1);
}

TEST_CASE("scores that could never be saved are counted when the server stops") {
    const TempFolder folder;
    write_file_atomically(leaderboard_file(folder.path()), std::string(500, 'a'));
    std::string last_warning;
    {
        Records records{{folder.path()}, [&](const std::string& line) { last_warning = line; }};
        ObservedGame{half_minute, 1, [&](const RoundStart& start) { return records.observe(start); }, 2}.play_out();
    }
    CHECK(last_warning == "stopping with unsaved scores, which are lost: 2");
}

TEST_CASE("a read-only folder is warned of, and the game goes on") {
    const TempFolder folder;
    const ReadOnly read_only{folder.path()};
    RecordsBench server{{folder.path()}};
    CHECK(server.play(1) > 0);
    CHECK(server.warnings_with("a round is not being recorded") == 1);
    CHECK(server.warnings_with("scores are not being saved: cannot open " + leaderboard_file(folder.path()).string()) ==
          1);
    CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("with a database that it cannot read, a server records on and prunes nothing") {
    const TempFolder folder;
    const std::string foreign(500, 'a');
    write_file_atomically(leaderboard_file(folder.path()), foreign);
    RecordsBench server{{folder.path()}};
    server.records.limit_replays(0);
    server.play(1);
    CHECK(server.warnings_with("replays are not being pruned") == 1);
    CHECK(server.files().size() == 1);
    CHECK(read_file(leaderboard_file(folder.path()), 1000) == foreign);
}

TEST_CASE("after SIGKILL the database opens and holds every round up to the last, with its replay") {
    for (const std::uint32_t rounds : {1U, 24U, 47U}) {
        const TempFolder data;
        const fs::path& folder = data.path();
        Process server{{program("endless-rounds"), folder.string()}};
        server.await_line("round " + std::to_string(rounds));
        server.signal(SIGKILL);
        CHECK(server.await_exit() == 128 + SIGKILL);
        const std::vector<Entry> history = history_in({folder});
        CHECK(history.size() >= rounds);
        for (std::uint32_t round = 0; const Entry& entry : history) {
            CHECK(entry.score == ++round);
            CHECK(load_replay(replay_folder(folder) / entry.replay).info().footer.value().score == round);
        }
    }
}

}  // namespace snake
