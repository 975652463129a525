// What a server keeps of its rounds: replays and the leaderboard. It implements Services::observe, top_scores and
// read_replay. A thread of its own does all the reading and writing, so no call waits for the store.
#pragma once

#include <functional>

#include "server/core/services.hpp"
#include "shared/platform/sql/sql.hpp"

namespace snake {

inline constexpr std::uint64_t default_replay_bytes = std::uint64_t{256} << 20U;

class Records {
public:
    // Takes a line about a store that cannot be used. It is called from the writer thread too.
    using Warn = std::function<void(const std::string&)>;

    // Other servers may share the store. An error with it goes to `warn`, and the game goes on.
    Records(const StoreAddress& store, Warn warn, std::uint64_t replay_bytes = default_replay_bytes);

    // Finishes writing. Destroy the Server first, so that its rounds have closed.
    ~Records();

    std::unique_ptr<RoundObserver> observe(const RoundStart& start);

    // Answers from memory.
    std::vector<ScoreRow> top_scores(AskScores asked, Day today);

    std::future<ReplayPart> read_replay(const AskReplay& asked, const std::vector<std::string>& listed_rooms);

    // The size that the replays are pruned to. Those behind a leaderboard entry stay, even past it.
    void limit_replays(std::uint64_t bytes);

    // Blocks until all that has been handed over is written, or has failed to be, and the boards are read again.
    void flush();

private:
    struct Writer;
    std::unique_ptr<Writer> writer_;
};

}  // namespace snake
