// Files as each release wrote them. Every later version must open them, so never make them anew.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "server/records/leaderboard.hpp"
#include "server/records/reports.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/key_file.hpp"
#include "shared/replay/replay.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

template <class Kind>
std::ptrdiff_t count_events(const Replay& replay) {
    std::ptrdiff_t count = 0;
    for (Ticks position{0}; position < replay.length(); ++position) {
        count += std::ranges::count_if(replay.delta_after(position).events,
                                       [](const Event& event) { return std::holds_alternative<Kind>(event); });
    }
    return count;
}

// Only the end of a pause suspends and resumes a snake in one tick.
bool has_pause(const Replay& replay) {
    const auto restarts = [](const Event& first, const Event& second) {
        const auto* stop = std::get_if<event::Suspended>(&first);
        const auto* start = std::get_if<event::Resumed>(&second);
        return stop != nullptr && start != nullptr && stop->seat == start->seat;
    };
    for (Ticks position{0}; position < replay.length(); ++position) {
        const Delta delta = replay.delta_after(position);
        if (std::ranges::adjacent_find(delta.events, restarts) != delta.events.end()) return true;
    }
    return false;
}

}  // namespace

TEST_CASE("a database and a replay of the first format still open, and agree") {
    const TempFolder folder;  // a copy, since opening a database may migrate it
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/server-1", folder.path(),
                          std::filesystem::copy_options::recursive);

    const std::vector<Entry> board = Leaderboard{{folder.path()}}.board(Mode::arena, std::nullopt);
    REQUIRE(board.size() == 3);
    const Entry& best = board.front();
    CHECK(best.name == "Łukasz");
    CHECK(best.score == 236);
    CHECK(std::ranges::is_permutation(history_in({folder.path()}), board));

    const Replay replay = load_replay(replay_folder(folder.path()) / best.replay);
    CHECK(replay.length() == Ticks{1801});
    const World end = replay.world_at(replay.length());
    for (const Entry& entry : board) {
        CHECK(std::ranges::count_if(end.seats, [&](const Seat& seat) {
                  return seat.name == entry.name && seat.score == entry.score;
              }) == 1);
    }

    CHECK(verify_report(best.replay, {folder.path()}).starts_with("verified: arena"));
    CHECK(nlohmann::json::parse(verify_json(best.replay, {folder.path()}))["result"]["winner"] == "bot Fang");
    for (const auto& row : nlohmann::json::parse(scores_json({folder.path()}, {.history = true}))) {
        CHECK(row.at("room").is_null());
        CHECK(row.at("place").is_null());
    }
}

TEST_CASE("a database and a replay of the second format still open, with rooms and places") {
    const TempFolder folder;
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/server-2", folder.path(),
                          std::filesystem::copy_options::recursive);

    const std::vector<Entry> history = history_in({folder.path()});
    REQUIRE(history.size() == 2);
    CHECK(Leaderboard{{folder.path()}}.board(Mode::arena, std::nullopt).size() == 2);
    const Entry& entry = history.front();
    CHECK(entry.name == "Łukasz");
    CHECK(entry.score == 43);
    CHECK(entry.room == "arena");
    CHECK(entry.place == 4);
    CHECK(verify_report(entry.replay, {folder.path()}).starts_with("verified: arena"));
}

TEST_CASE("the data folders of a party and of a cup give the history that they gave then, and verify") {
    for (const auto& release :
         {std::pair{"party-server-2", "2cf4234642b6"}, std::pair{"cup-server-3", "4f5720e5fa94"}}) {
        INFO(release.first);
        const TempFolder folder;
        std::filesystem::copy(std::string{SNAKE_SOURCE_DIR "/tests/fixtures/"} + release.first, folder.path(),
                              std::filesystem::copy_options::recursive);
        const auto then = nlohmann::json::parse(read_file(folder / "history.json", 10'000));
        const Leaderboard migrated{{folder.path()}};
        const auto now = nlohmann::json::parse(scores_json({folder.path()}, {.history = true}));
        REQUIRE(now.size() == then.size());
        for (std::size_t row = 0; row < then.size(); ++row) {
            for (const auto& field : then[row].items()) CHECK(now[row].at(field.key()) == field.value());
            CHECK(verify_report(now[row].at("replay").get<std::string>(), {folder.path()}).starts_with("verified"));
        }
        CHECK(to_hex(load_or_create_identity(folder / "server.key").public_key).starts_with(release.second));
    }
}

TEST_CASE("an upgrade keeps the replays behind the boards public, and finds the rounds that several people finished") {
    const TempFolder folder;
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/party-server-2/scores.db", folder.path());
    Leaderboard scores{{folder.path()}};
    const std::string party_round = "20261229-085557-survival-4a3b2df2.snakereplay";
    CHECK(scores.replays().at(party_round) == Keeping::social);
    CHECK_FALSE(scores.was_behind_board(party_round));
    CHECK(scores.was_behind_board(scores.board(Mode::arena, {}).at(0).replay));
}

TEST_CASE("the frozen cup of rules 3 keeps its pickups, colours and points") {
    const std::vector<std::filesystem::path> files =
        replay_files(SNAKE_SOURCE_DIR "/tests/fixtures/cup-server-3/replays");
    std::ptrdiff_t taken = 0;
    for (const std::filesystem::path& file : files) {
        const Replay replay = load_replay(file);
        taken += count_events<event::PickupTaken>(replay);
        with_replay_file(file, [&](ByteView bytes) {
            std::map<SeatId, ColourId> stored;
            RecordReader reader{bytes};
            while (const std::optional<Record> found = reader.next()) {
                if (const auto* worn = std::get_if<event::ColourChosen>(&*found)) stored[worn->seat] = worn->colour;
            }
            CHECK(stored.size() > 1);
            const World last = replay.world_at(replay.length());
            for (const auto& [seat, colour] : stored)
                CHECK((!last.seats[seat.value].taken || last.seats[seat.value].colour == colour));
            CHECK(verify(without_room_name(bytes)).result == verify(bytes).result);
            CHECK(RecordReader{without_room_name(bytes)}.header().room.empty());
        });
    }
    CHECK(taken > 0);
    const auto last_round = nlohmann::json::parse(verify_json(files.at(1).string(), {})).at("result");
    CHECK(last_round.at("match_winner") == "Zoë");
    CHECK(last_round.at("places").at(0).at("points") == 8);
}

TEST_CASE("reading the scores of any release leaves its folder as it was") {
    for (const std::string release : {"server-1", "server-2", "cup-server-3"}) {
        const TempFolder folder;
        const std::filesystem::path original = SNAKE_SOURCE_DIR "/tests/fixtures/" + release + "/scores.db";
        std::filesystem::copy(original, folder.path());
        for (const bool history : {false, true}) {
            CHECK(scores_table({folder.path()}, {.history = history}).find("Łukasz") != std::string::npos);
        }
        CHECK(read_file(folder / "scores.db", 100'000) == read_file(original, 100'000));
        CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 1);
    }

    const TempFolder folder;
    write_file_atomically(folder / "scores.db", "");
    CHECK(scores_json({folder.path()}, {}) == "[]\n");
    CHECK(std::filesystem::is_empty(folder / "scores.db"));
}

TEST_CASE("the frozen replays of rules 4 verify, one for each mode") {
    for (const Mode mode : all_modes) {
        const std::string name{name_of(mode)};
        CHECK(verify_report(SNAKE_SOURCE_DIR "/tests/fixtures/rules-4/" + name + ".snakereplay", {})
                  .starts_with("verified: " + name));
    }
}

TEST_CASE("the frozen replays of rules 2 verify: each mode under lag, and a party with teams, a map and a pause") {
    const std::string folder = SNAKE_SOURCE_DIR "/tests/fixtures/rules-2/";
    for (const Mode mode : {Mode::arena, Mode::survival, Mode::tron, Mode::daily}) {
        const std::string file = folder + std::string{name_of(mode)} + ".snakereplay";
        INFO(file);
        CHECK(verify_report(file, {}).starts_with("verified: " + std::string{name_of(mode)}));
        CHECK(count_events<event::Resumed>(load_replay(file)) > 0);
    }
    CHECK(verify_report(folder + "party.snakereplay", {}).starts_with("verified: survival"));
    const Replay party = load_replay(folder + "party.snakereplay");
    CHECK(has_pause(party));
    CHECK(party.world_at(party.length()).setup.teams == 2);
}

TEST_CASE("the frozen replays of rules 1 verify, and each has waits, suspensions, a pause, portals and bugs") {
    for (const Mode mode : {Mode::arena, Mode::survival, Mode::tron, Mode::daily}) {
        const std::string file =
            SNAKE_SOURCE_DIR "/tests/fixtures/rules-1/" + std::string{name_of(mode)} + ".snakereplay";
        INFO(file);
        CHECK(verify_report(file, {}).starts_with("verified: " + std::string{name_of(mode)}));

        const Replay replay = load_replay(file);
        CHECK(count_events<event::Waited>(replay) > 0);
        CHECK(count_events<event::Suspended>(replay) > 0);
        CHECK(count_events<event::Resumed>(replay) > 0);
        CHECK(has_pause(replay));
        CHECK((count_events<event::PortalOpened>(replay) > 0) == traits_of(mode).feeding);
        CHECK((count_events<event::BugAppeared>(replay) > 0) == traits_of(mode).feeding);
    }
}

}  // namespace snake
