// The whole way from a round to the disk, and what happens when the disk or the process fails.
#include "server/records/records.hpp"

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <map>
#include <mutex>

#include "server/records/leaderboard.hpp"
#include "server/records/reports.hpp"
#include "shared/platform/files.hpp"
#include "shared/replay/replay.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

namespace fs = std::filesystem;

const Setup half_minute{.seats = 3, .round_length = std::chrono::seconds{30}};

// Records in a folder, with the warnings that they gave.
class Keeper {
public:
    explicit Keeper(fs::path data_folder) : folder{std::move(data_folder)} {}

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

    [[nodiscard]] std::vector<fs::path> files() const { return replay_files(replay_folder(folder)); }
    [[nodiscard]] std::vector<Entry> board() const {
        return Leaderboard{leaderboard_file(folder)}.board(Mode::arena, {});
    }

    std::ptrdiff_t warnings_with(std::string_view words) {
        const std::scoped_lock lock{mutex_};
        return std::ranges::count_if(warnings_,
                                     [&](const auto& line) { return line.find(words) != std::string::npos; });
    }

private:
    std::mutex mutex_;
    std::vector<std::string> warnings_;

public:
    fs::path folder;
    Records records{folder, [this](const std::string& line) {
                        const std::scoped_lock lock{mutex_};
                        warnings_.push_back(line);
                    }};
};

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

}  // namespace

TEST_CASE("a round's people rank and its bots do not, and each entry names a replay that verifies to its score") {
    const TempFolder folder;
    Keeper keeper{folder.path()};
    const std::uint32_t score = keeper.play(1);
    REQUIRE(score > 0);

    const std::vector<ScoreRow> rows{{"Player 0", score, identity_in({0})}};
    CHECK(keeper.records.top_scores({Mode::arena, false}, test_day) == rows);
    CHECK(keeper.records.top_scores({Mode::arena, true}, test_day) == rows);
    CHECK(keeper.records.top_scores({Mode::arena, true}, test_day + std::chrono::days{1}).empty());
    CHECK(keeper.records.top_scores({Mode::tron, false}, test_day).empty());
    CHECK(Keeper{folder.path()}.records.top_scores({Mode::arena, false}, test_day) == rows);

    const std::string report = verify_report(keeper.board().at(0).replay, folder.path());
    CHECK(report.find(" " + std::to_string(score) + "  Player 0 ") != std::string::npos);
    CHECK(keeper.warnings_with("") == 0);
}

TEST_CASE("a round with no person in it leaves no file") {
    const TempFolder folder;
    Keeper keeper{folder.path()};
    keeper.play(1, 0);
    CHECK(keeper.files().empty());
    CHECK(keeper.board().empty());
}

TEST_CASE("a person who leaves mid-round keeps the score that they had, and so does one whose room closes") {
    const TempFolder folder;
    Keeper keeper{folder.path()};
    std::map<PublicKey, std::uint32_t> expected;
    {
        ObservedGame round = keeper.begin(1, 2, {.seats = 3});
        const std::vector<Seat>& seats = round.game.world.seats;
        while (seats[0].score == 0) round.tick();
        expected[identity_in({0})] = seats[0].score;
        round.tick(std::array<Command, 2>{command::Leave{{0}}, command::Join{{0}, "Successor", true}});
        keeper.records.flush();
        CHECK(verify_report(keeper.board().at(0).replay, folder.path()).find("left") != std::string::npos);
        while (seats[0].score <= expected.begin()->second) round.tick();
        expected[identity_in({1})] = seats[1].score;
    }
    keeper.records.flush();
    std::map<PublicKey, std::uint32_t> ranked;
    for (const Entry& entry : keeper.board()) ranked[entry.identity] = entry.score;
    CHECK(ranked == expected);
    CHECK(verify_report(keeper.files().at(0), {}).find("the room closed") != std::string::npos);
}

TEST_CASE("125 rooms record at once, on two servers that share a folder") {
    const TempFolder folder;
    std::array<Keeper, 2> keepers{Keeper{folder.path()}, Keeper{folder.path()}};
    std::deque<ObservedGame> rounds;
    for (std::size_t room = 0; room < 125; ++room) {
        rounds.push_back(keepers[room % 2].begin(room, 2, {.seats = 2, .round_length = Ticks{200}}));
    }
    while (!rounds.back().game.over()) {
        for (ObservedGame& round : rounds) round.tick();
    }
    for (Keeper& keeper : keepers) {
        keeper.records.flush();
        CHECK(keeper.warnings_with("") == 0);
    }
    CHECK(keepers[0].files().size() == 125);
    for (const fs::path& file : keepers[0].files())
        CHECK(verify_report(file, {}).find("201 ticks") != std::string::npos);
    CHECK(keepers[1].records.top_scores({}, test_day).size() == 2);
}

TEST_CASE("the oldest replays are pruned to the limit, but not one that ranks, is being written or is not ours") {
    const TempFolder folder;
    Keeper keeper{folder.path()};
    keeper.play(1);
    const fs::path shelf = replay_folder(folder.path());
    const fs::path ranked = keeper.files().at(0);
    const std::uintmax_t size = fs::file_size(ranked);
    for (const char* name : {"1.snakereplay", "2.snakereplay", "3.snakereplay"}) fs::copy(ranked, shelf / name);
    write_file_atomically(shelf / "0.snakereplay", "not ours");

    keeper.records.limit_replays((3 * size) + 100);
    keeper.records.flush();
    CHECK_FALSE(fs::exists(shelf / "1.snakereplay"));
    CHECK(fs::exists(shelf / "2.snakereplay"));

    Keeper other{folder.path()};
    std::optional<ObservedGame> in_play = other.begin(2);
    for (int tick = 0; tick < 60; ++tick) in_play->tick();
    other.records.flush();
    keeper.records.limit_replays(0);
    keeper.records.flush();
    CHECK(keeper.files().size() == 3);
    in_play.reset();
    other.records.flush();
    keeper.play(1);  // no better than before
    CHECK(keeper.files() == std::vector{ranked, shelf / "0.snakereplay"});
}

TEST_CASE("a full disk is warned of once, the game goes on, and its scores are saved when there is room again") {
    const TempFolder folder;
    Keeper keeper{folder.path()};
    std::uint32_t score = 0;
    {
        const FullDisk full;
        score = keeper.play(1);
        keeper.play(1);
    }
    CHECK(keeper.warnings_with("a round is not being recorded: cannot write") == 1);
    CHECK(keeper.warnings_with("scores are not being saved: cannot write") == 1);
    keeper.records.flush();
    CHECK(keeper.files().empty());
    CHECK(keeper.board() == std::vector<Entry>{{Mode::arena, test_day, identity_in({0}), "Player 0", score, ""}});
    CHECK(history_in(folder.path()).size() == 2);  // each once, however often it was tried
    keeper.play(2);
    CHECK(keeper.files().size() == 1);
}

TEST_CASE("scores that could never be saved are counted when the server stops") {
    const TempFolder folder;
    write_file_atomically(leaderboard_file(folder.path()), std::string(500, 'a'));
    std::string last_warning;
    {
        Records records{folder.path(), [&](const std::string& line) { last_warning = line; }};
        ObservedGame{half_minute, 1, [&](const RoundStart& start) { return records.observe(start); }, 2}.play_out();
    }
    CHECK(last_warning == "stopping with unsaved scores, which are lost: 2");
}

TEST_CASE("a read-only folder is warned of, and the game goes on") {
    const TempFolder folder;
    const ReadOnly read_only{folder.path()};
    Keeper keeper{folder.path()};
    CHECK(keeper.play(1) > 0);
    CHECK(keeper.warnings_with("a round is not being recorded") == 1);
    CHECK(keeper.warnings_with("scores are not being saved: cannot open " + leaderboard_file(folder.path()).string()) ==
          1);
    CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("with a database that it cannot read, a server records on and prunes nothing") {
    const TempFolder folder;
    const std::string foreign(500, 'a');
    write_file_atomically(leaderboard_file(folder.path()), foreign);
    Keeper keeper{folder.path()};
    keeper.records.limit_replays(0);
    keeper.play(1);
    CHECK(keeper.warnings_with("replays are not being pruned") == 1);
    CHECK(keeper.files().size() == 1);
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
        const std::vector<Entry> history = history_in(folder);
        CHECK(history.size() >= rounds);
        for (std::uint32_t round = 0; const Entry& entry : history) {
            CHECK(entry.score == ++round);
            CHECK(load_replay(replay_folder(folder) / entry.replay).info().footer.value().score == round);
        }
    }
}

}  // namespace snake
