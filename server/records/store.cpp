#include "server/records/store.hpp"

#include "server/records/replay_table.hpp"
#include "shared/replay/replay.hpp"

namespace snake {
namespace {

static_assert(board_places <= max_score_rows);

constexpr std::size_t most_unsaved = 20'000;
constexpr Rate store_warnings{1, std::chrono::minutes{1}};  // of one kind, so that a full disk does not flood the log
constexpr std::uint64_t prunings_per_limit = 64;
constexpr std::uint64_t usual_block_bytes = 4096;

// Replays past these are opened for each write, since a process may be allowed only 1,024 descriptors.
constexpr std::size_t most_open_replays = 64;

bool is_social(const RoundChunk& chunk) {
    const auto is_person = [&](const Standing& result) {
        return !result.left && result.identity && !chunk.programs.contains(*result.identity);
    };
    return chunk.finished && std::ranges::count_if(chunk.results, is_person) > 1;
}

// As `download_replay`: none if there is no such replay yet, and empty if it is too large to fetch.
std::optional<Bytes> read_finished_replay(const std::filesystem::path& path) {
    if (std::filesystem::file_size(path) > max_fetched_replay_bytes) return Bytes{};
    const std::string content = read_file(path, max_fetched_replay_bytes);
    Bytes file{content.begin(), content.end()};
    // Without its footer, another server that shares the folder may still be playing it.
    const bool finished = find_footer(ByteView{file}.last(std::min<std::size_t>(file.size(), 1024))) ||
                          LockedFile::open(path, LockedFile::Access::read);
    return finished && !file.empty() ? std::optional{std::move(file)} : std::nullopt;
}

// The part of a replay that a player has asked for. An unlisted room's name is taken out, since it is all that keeps
// strangers from that room.
ReplayPart part_of_replay(Bytes file, const AskReplay& asked, const std::vector<std::string>& listed_rooms) {
    if (file.empty()) return {asked, ReplayPart::Status::too_large};
    if (std::ranges::count(listed_rooms, RecordReader{file}.header().room) == 0) file = without_room_name(file);
    const ByteView rest = ByteView{file}.subspan(std::min<std::size_t>(asked.offset, file.size()));
    const ByteView part = rest.first(std::min(rest.size(), replay_part_bytes));
    return {asked, ReplayPart::Status::found, static_cast<std::uint32_t>(file.size()), {part.begin(), part.end()}};
}

}  // namespace

// PostgreSQL's replays wait in a folder of their own, so that those of an earlier SQLite store stay as they are.
Store::Store(StoreAddress address, Records::Warn warn)
    : address_{std::move(address)},
      replay_folder_{address_.shared() ? address_.data_folder / "uploads" : replay_folder(address_.data_folder)},
      warn_{std::move(warn)} {
    if (address_.shared()) std::ranges::copy(replay_files(replay_folder_), std::back_inserter(to_upload_));
}

Store::~Store() {
    save_scores();  // the last try may have failed only for a connection that had gone stale
    if (!unsaved_.empty()) warn_("stopping with unsaved scores, which are lost: " + std::to_string(unsaved_.size()));
}

bool Store::write(const Batch& batch) {
    reopen_if_replaced();
    ByteView rest = batch.bytes;
    for (const RoundChunk& chunk : batch.chunks) {
        OpenRound& round = rounds_[chunk.round];
        write_replay(round, chunk, rest.first(chunk.bytes));
        rest = rest.subspan(chunk.bytes);
        const bool social = is_social(chunk);
        for (const Standing& result : chunk.results) {
            if (!result.identity) continue;
            const std::string replay = round.file && !round.failed ? round.file->name() : "";
            const bool worthless = result.score == 0 && (result.left || !chunk.finished || traits_of(chunk.mode).dated);
            unsaved_.push_back({chunk.mode, chunk.day, *result.identity, result.name, result.score, replay,
                                chunk.ranked && !worthless, chunk.room, result.place,
                                chunk.programs.contains(*result.identity), social, next_token_++});
        }
    }
    bool boards_changed = std::ranges::any_of(unsaved_, &Entry::ranks);
    save_scores();
    for (const RoundChunk& chunk : batch.chunks) {
        if (chunk.last) finish_round(chunk.round);
        boards_changed = boards_changed || (chunk.last && chunk.ranked && chunk.wanted);  // its replay can be fetched
    }
    upload_replays();
    return boards_changed && unsaved_.empty();
}

void Store::finish_round(std::uint64_t id) {
    const auto finished = rounds_.extract(id);
    const OpenRound& round = finished.mapped();
    if (round.file) finished_since_pruning_ += round.size + usual_block_bytes;
    if (round.file && round.file->is_open()) --open_files_;
    if (round.file && address_.shared()) to_upload_.push_back(replay_folder_ / round.file->name());
}

// Only after their scores, which keep them from being pruned.
void Store::upload_replays() {
    while (unsaved_.empty() && !to_upload_.empty()) {
        const std::filesystem::path file = to_upload_.front();
        to_upload_.pop_front();
        const bool uploaded = attempt("replays are not being saved", [&] {
            if (std::filesystem::exists(file) && !std::filesystem::is_empty(file))
                leaderboard().database().write([&](Sql& sql) { upload_replay(sql, file); });
            std::filesystem::remove(file);
        });
        if (!uploaded) return to_upload_.push_back(file);
    }
}

// SQLite would go on writing to a file that has been deleted, and those scores would vanish.
void Store::reopen_if_replaced() {
    if (!leaderboard_ || !leaderboard_->database().replaced()) return;
    warn("the leaderboard starts anew",
         leaderboard_file(address_.data_folder).string() + " was deleted, moved or replaced");
    leaderboard_.reset();
}

void Store::write_replay(OpenRound& round, const RoundChunk& chunk, ByteView bytes) {
    if (round.failed) return;
    if (!chunk.complete) {
        warn("a replay is cut short", "its round is too long for one, or the disk is too slow");
        round.failed = true;
        return;
    }
    round.buffered.insert(round.buffered.end(), bytes.begin(), bytes.end());
    if (!chunk.wanted) return;
    if (round.file && round.file->is_open()) --open_files_;
    round.failed = !attempt("a round is not being recorded", [&] {
        if (!round.file) round.file.emplace(replay_folder_, chunk.mode, chunk.began_at);
        round.file->append(round.buffered);
    });
    if (round.file && open_files_ == most_open_replays) round.file->close();
    if (round.file && round.file->is_open()) ++open_files_;
    round.size += round.buffered.size();
    round.buffered.clear();
}

void Store::save_scores() {
    if (unsaved_.empty()) return;
    int dropped = 0;
    if (attempt("scores are not being saved", [&] { dropped = leaderboard().add(unsaved_); })) unsaved_.clear();
    if (dropped > 0) warn("the history of scores is full", "its oldest " + std::to_string(dropped) + " were dropped");
    if (unsaved_.size() > most_unsaved) {
        warn("the lowest unsaved scores are lost", "too many are waiting");
        std::ranges::sort(unsaved_, std::greater{}, &Entry::score);
        unsaved_.resize(most_unsaved / 2);
    }
}

void Store::prune(std::uint64_t limit) {
    if (!pruning_failed_ && pruned_to_ == limit && finished_since_pruning_ <= limit / prunings_per_limit) return;
    pruned_to_ = limit;
    finished_since_pruning_ = 0;
    pruning_failed_ = !attempt("replays are not being pruned", [&] {
        if (address_.shared()) return prune_replay_table(leaderboard().database(), limit);
        std::map<std::string, Keeping> known = leaderboard().replays();
        for (const Entry& entry : unsaved_) known[entry.replay] = Keeping::always;
        for (const std::string& name : replays_in_play()) known[name] = Keeping::always;
        const auto is = [&](const std::string& name, Keeping keeping) {
            return known.contains(name) && known.at(name) == keeping;
        };
        const auto favoured = [&](const std::string& name) { return is(name, Keeping::social); };
        // The database is asked again, since another server may have put the replay behind a board meanwhile.
        const auto kept = [&](const std::string& name) {
            return is(name, Keeping::always) || leaderboard().is_behind_board(name);
        };
        const std::vector<std::string> removed = prune_replays(replay_folder_, limit, favoured, kept);
        if (!removed.empty()) leaderboard().forget(removed);
    });
}

std::set<std::string> Store::replays_in_play() const {
    std::set<std::string> names;
    for (const auto& [id, round] : rounds_) {
        if (round.file) names.insert(round.file->name());
    }
    return names;
}

std::optional<TopScores> Store::top_scores(Day day) {
    TopScores top{.day = day};
    const std::set<std::string> in_play = replays_in_play();
    const auto add_rows = [&](std::vector<ScoreRow>& rows, Mode mode, std::optional<Day> board) {
        for (const Entry& entry : leaderboard().people_on_board(mode, board)) {
            const bool can_fetch = entry.replay.size() <= max_replay_name_bytes && !in_play.contains(entry.replay);
            rows.push_back({entry.name, entry.score, entry.identity, can_fetch ? entry.replay : ""});
        }
    };
    const bool read = attempt("the leaderboard cannot be shown", [&] {
        for (const Mode mode : all_modes) {
            add_rows(top.of_day[mode], mode, day);
            add_rows(top.of_all_time[mode], mode, std::nullopt);
        }
    });
    return read ? std::optional{std::move(top)} : std::nullopt;
}

// Only a name that the database holds is taken for a file's, so no path from a player ever reaches the disk. A round in
// play is withheld, since its seed tells where all its food will be.
ReplayPart Store::read_replay(const AskReplay& asked, const std::vector<std::string>& listed_rooms) {
    bool is_public = false;
    attempt("the leaderboard cannot be shown", [&] { is_public = leaderboard().was_behind_board(asked.name); });
    if (!is_public || replays_in_play().contains(asked.name)) return {asked};
    try {
        auto file = address_.shared() ? download_replay(leaderboard().database(), asked.name, max_fetched_replay_bytes)
                                      : read_finished_replay(replay_folder_ / asked.name);
        return file ? part_of_replay(std::move(*file), asked, listed_rooms) : ReplayPart{asked};
    } catch (const std::runtime_error&) {
        return {asked, ReplayPart::Status::gone};  // it has been pruned, or is damaged
    }
}

Leaderboard& Store::leaderboard() {
    if (leaderboard_) return *leaderboard_;
    std::filesystem::create_directories(address_.data_folder);
    return leaderboard_.emplace(address_);
}

bool Store::attempt(const std::string& consequence, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::runtime_error& error) {
        warn(consequence, error.what());
        if (!address_.shared()) leaderboard_.reset();  // the file may have been overwritten by an older copy
        return false;
    }
}

void Store::warn(const std::string& consequence, std::string_view cause) {
    if (warned_[consequence].spend(store_warnings, Time::clock::now())) warn_(consequence + ": " + std::string{cause});
}

}  // namespace snake
