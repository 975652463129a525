// Boards and replays as a player fetches them, from a real data folder.
#include <doctest/doctest.h>

#include "client/netcode/enquiry.hpp"
#include "server/records/leaderboard.hpp"
#include "server/records/records.hpp"
#include "server/records/verify.hpp"
#include "shared/replay/replay.hpp"
#include "tests/core/evening.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

// A server that keeps records, and on which a person has played a round in each of these rooms.
class ServerWithRecords : public Services {
public:
    ServerWithRecords() : sim{1, settings(), this} {}

    std::unique_ptr<RoundObserver> observe(const RoundStart& start) override { return records.observe(start); }
    std::vector<ScoreRow> top_scores(AskScores asked) override { return records.top_scores(asked, {}); }
    std::future<ReplayPart> read_replay(const AskReplay& asked, const std::vector<std::string>& listed) override {
        std::future<ReplayPart> part = records.read_replay(asked, listed);
        part.wait();  // the simulated clock would run away from the disk
        return part;
    }

    void play(const std::string& name, const std::string& room, std::optional<ScreenPlan> screen = ScreenPlan{}) {
        SimPlayer& player = arrive(sim, {.name = name, .room = room, .password = "sesame"}, std::move(screen));
        next_result(sim, player);
        player.client->leave();
        sim.run_for(1s);
        records.flush();
    }

    const Enquiry& ask(std::variant<AskScores, std::string> question, std::string password = "sesame") {
        const std::vector<Route> routes{
            {sim.network->route(link_), [this] { return sim.network->open(link_, loopback_ip); }}};
        enquiry_.emplace(JoinOptions{KeyPair::generate(), {.password = std::move(password)}}, routes,
                         std::move(question), sim.now());
        sim.run_until([&] {
            enquiry_->advance(sim.now());
            CHECK(sim.server().player_count() == 0);
            return enquiry_->failure() || enquiry_->scores() || enquiry_->replay() != nullptr;
        });
        return *enquiry_;
    }

    TempFolder folder;
    Records records{{folder.path()}, [](const std::string& /*warning*/) {}};
    Simulation sim;

private:
    static ServerSettings settings() {
        ServerSettings chosen{.password = "sesame"};
        chosen.room.setup = {.seats = 200, .round_length = 40s};  // enough bots for a replay of several parts
        chosen.room.setup.width = chosen.room.setup.height = 0;
        chosen.room.bots = 200;
        chosen.room.bot_strength = Strength::easy;
        return chosen;
    }

    SimulatedLink link_{{100ms, {}, 50}, 1};
    std::optional<Enquiry> enquiry_;
};

}  // namespace

TEST_CASE_FIXTURE(ServerWithRecords,
                  "a board shows people only, and each row's replay verifies without naming an unlisted room") {
    play("Ada", "arena");
    play("Bo", "secret den");
    play("script", "arena", std::nullopt);
    const std::vector<ScoreRow> rows = ask(AskScores{}).scores().value().rows;
    REQUIRE(rows.size() == 2);
    for (const ScoreRow& row : rows) {
        const Bytes* file = ask(row.replay).replay();
        REQUIRE(file != nullptr);
        CHECK(file->size() > replay_part_bytes);
        CHECK(RecordReader{*file}.header().room == (row.name == "Ada" ? "arena" : ""));
        const std::vector<Standing> standings = verify(*file).standings;
        CHECK(std::ranges::find(standings, row.name, &Standing::name)->score == row.score);
    }
    CHECK(std::ranges::count(Leaderboard{{folder.path()}}.board(Mode::arena, {}), true, &Entry::program) == 1);

    CHECK(ask(rows[0].replay, "wrong").failure().value().reason() == Reason::password);
    CHECK(ask("../scores.db").failure().value().why.code == NoticeCode::replay_gone);
    std::filesystem::remove(replay_folder(folder.path()) / rows[0].replay);
    CHECK(ask(rows[0].replay).failure().value().why.code == NoticeCode::replay_gone);
    sim.settings.public_replays = false;
    sim.server().reconfigure(sim.settings);
    CHECK(ask(rows[1].replay).failure().value().why.code == NoticeCode::replay_withheld);
    CHECK(ask(AskScores{}).scores().value().rows.at(0).replay.empty());
}

TEST_CASE("programs push no person off a board, not even with that person's key") {
    const TempFolder folder;
    Leaderboard leaderboard{{folder.path()}};
    std::vector<Entry> entries{{.identity = {0}, .name = "Ada", .score = 1}};
    for (std::uint8_t key = 0; key < board_places + 20; ++key)
        entries.push_back({.identity = {key}, .name = "script", .score = 500U - key, .program = true});
    leaderboard.add(entries);
    CHECK(leaderboard.people_on_board(Mode::arena, {}) == std::vector{entries.front()});
    CHECK(leaderboard.board(Mode::arena, {}).size() == board_places + 1);
}

}  // namespace snake
