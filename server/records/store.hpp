// The store, as the writer thread sees it. An error is never thrown: it is logged as a warning, and what could not be
// saved is tried again. A round is recorded to a file, which for PostgreSQL is uploaded at its end and then deleted.
#pragma once

#include <deque>
#include <map>

#include "server/records/leaderboard.hpp"
#include "server/records/records.hpp"
#include "server/records/replay_file.hpp"
#include "shared/base/rate_limiter.hpp"
#include "shared/replay/round_chunk.hpp"

namespace snake {

// What players can ask for: the top of each mode's boards.
struct TopScores {
    Day day;
    std::map<Mode, std::vector<ScoreRow>> of_day;
    std::map<Mode, std::vector<ScoreRow>> of_all_time;
};

class Store {
public:
    Store(StoreAddress address, Records::Warn warn);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    // Warns of the scores that it could never save.
    ~Store();

    // True if the boards may look different now.
    bool write(const Batch& batch);

    // True while there are scores or replays that the database has not taken. The next `write` tries again.
    [[nodiscard]] bool behind() const { return !unsaved_.empty() || !to_upload_.empty(); }

    // Looks through the replays only if the limit has changed, a good part of it has been written since, or the last
    // try failed.
    void prune(std::uint64_t limit);
    [[nodiscard]] bool pruning_failed() const { return pruning_failed_; }

    std::optional<TopScores> top_scores(Day day);
    ReplayPart read_replay(const AskReplay& asked, const std::vector<std::string>& listed_rooms);

private:
    struct OpenRound {
        Bytes buffered;  // until a person plays in the round
        std::optional<ReplayFile> file;
        std::uint64_t size = 0;
        bool failed = false;
    };

    void write_replay(OpenRound& round, const RoundChunk& chunk, ByteView bytes);
    void finish_round(std::uint64_t id);
    void reopen_if_replaced();
    void save_scores();
    void upload_replays();
    [[nodiscard]] std::set<std::string> replays_in_play() const;
    Leaderboard& leaderboard();

    // False if `work` throws. `consequence` opens the warning.
    bool attempt(const std::string& consequence, const std::function<void()>& work);
    void warn(const std::string& consequence, std::string_view cause);

    StoreAddress address_;
    std::filesystem::path replay_folder_;
    Records::Warn warn_;
    std::map<std::string, RateLimiter> warned_;  // by consequence
    std::optional<Leaderboard> leaderboard_;
    std::map<std::uint64_t, OpenRound> rounds_;
    std::size_t open_files_ = 0;
    std::vector<Entry> unsaved_;
    std::int64_t next_token_ = static_cast<std::int64_t>(random_number() >> 2U);
    std::deque<std::filesystem::path> to_upload_;
    std::optional<std::uint64_t> pruned_to_;
    std::uint64_t finished_since_pruning_ = 0;  // bytes
    bool pruning_failed_ = false;
};

}  // namespace snake
