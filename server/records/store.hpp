// The data folder, as the writer thread sees it. A disk error is never thrown: it is logged as a warning, and scores
// that could not be saved are tried again.
#pragma once

#include <map>

#include "server/records/leaderboard.hpp"
#include "server/records/records.hpp"
#include "server/records/replay_file.hpp"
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
    Store(std::filesystem::path data_folder, Records::Warn warn);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    // Warns of the scores that it could never save.
    ~Store();

    // True if it saved any scores.
    bool write(const Batch& batch);

    // True while there are scores that the database has not taken. The next `write` tries again.
    [[nodiscard]] bool behind() const { return !unsaved_.empty(); }

    // Looks through the folder only if the limit has changed, a good part of it has been written since, or the last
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
    bool save_scores();
    [[nodiscard]] std::set<std::string> replays_in_play() const;
    Leaderboard& leaderboard();

    // False if `work` throws. `consequence` opens the warning.
    bool attempt(const std::string& consequence, const std::function<void()>& work);
    void warn(const std::string& consequence, std::string_view cause);

    std::filesystem::path folder_;
    Records::Warn warn_;
    std::map<std::string, Time> warned_at_;  // by consequence
    std::optional<Leaderboard> leaderboard_;
    std::map<std::uint64_t, OpenRound> rounds_;
    std::size_t open_files_ = 0;
    std::vector<Entry> unsaved_;
    std::optional<std::uint64_t> pruned_to_;
    std::uint64_t finished_since_pruning_ = 0;  // bytes
    bool pruning_failed_ = false;
};

}  // namespace snake
