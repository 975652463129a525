// Files as the first release wrote them. Every later version must open them, so never make them anew.
#include <doctest/doctest.h>

#include "server/records/leaderboard.hpp"
#include "server/records/reports.hpp"
#include "shared/game/rules.hpp"
#include "shared/replay/replay.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {

TEST_CASE("a database and a replay of the first format still open, and agree") {
    const TempFolder folder;  // a copy, since opening a database may migrate it
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/server-1", folder.path(),
                          std::filesystem::copy_options::recursive);

    const std::vector<Entry> board = Leaderboard{leaderboard_file(folder.path())}.board(Mode::arena, std::nullopt);
    REQUIRE(board.size() == 3);
    const Entry& best = board.front();
    CHECK(best.name == "Łukasz");
    CHECK(best.score == 236);
    CHECK(std::ranges::is_permutation(history_in(folder.path()), board));

    const Replay replay = load_replay(replay_folder(folder.path()) / best.replay);
    CHECK(replay.length() == Ticks{1801});
    const World end = replay.world_at(replay.length());
    for (const Entry& entry : board) {
        CHECK(std::ranges::count_if(end.seats, [&](const Seat& seat) {
                  return seat.name == entry.name && seat.score == entry.score;
              }) == 1);
    }

    if (rules_version == 1) {
        CHECK(verify_report(best.replay, folder.path()).starts_with("verified: arena"));
    } else {
        CHECK_THROWS_WITH(verify_report(best.replay, folder.path()), doctest::Contains("rules version 1,"));
    }
}

}  // namespace snake
