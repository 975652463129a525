#include "client/bot/match.hpp"

#include <deque>
#include <mutex>
#include <thread>

#include <fmt/chrono.h>

#include "client/bot/referee.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/wall_clock.hpp"
#include "shared/replay/format.hpp"

namespace snake {
namespace {

class MatchRun {
public:
    MatchRun(const MatchOptions& options, const std::atomic<bool>& stop, const MatchObserver& observer)
        : options_{&options}, stop_{&stop}, observer_{&observer}, table_{.seed = options.seed} {
        if (options.replays) std::filesystem::create_directories(*options.replays);
        for (const PlayerSpec& player : options.players) {
            table_.rows.push_back({player.name});
            faults_.emplace_back(player.name, [this](const std::string& sentence) {
                const std::scoped_lock lock{mutex_};
                observer_->on_fault(sentence);
            });
        }
    }

    // Games are dealt out beforehand and not taken as threads come free, so that a program that remembers its earlier
    // games is still repeatable.
    void play_share(int first, int stride) {
        try {
            std::vector<std::unique_ptr<Contestant>> contestants;
            contestants.reserve(faults_.size());
            for (std::size_t index = 0; index < faults_.size(); ++index)
                contestants.push_back(make_contestant(options_->players[index], faults_[index]));
            Referee referee{*options_, std::move(contestants), [this] { return *stop_ || failed_; }};
            for (int game = first; game < options_->games; game += stride) {
                const std::optional<PlayedGame> played = referee.play(game);
                if (!played) break;
                if (options_->replays) save(game, played->replay);
                count(*played);
            }
        } catch (const std::exception&) {
            if (!failed_.exchange(true)) failure_ = std::current_exception();
        }
    }

    MatchTable finish() {
        if (failure_) std::rethrow_exception(failure_);
        for (std::size_t index = 0; index < faults_.size(); ++index) {
            table_.rows[index].timeouts = faults_[index].timeouts();
            table_.rows[index].errors = faults_[index].errors();
        }
        return table_;
    }

private:
    void save(int game, ByteView replay) const {
        const std::size_t digits = std::to_string(options_->games).size();
        const std::filesystem::path path =
            *options_->replays / fmt::format("{}-{:0{}}{}", replay_prefix_, game + 1, digits, replay_extension);
        LockedFile::open(path, LockedFile::Access::create_new).value().append(replay);
    }

    void count(const PlayedGame& played) {
        const std::scoped_lock lock{mutex_};
        ++table_.games;
        table_.ticks += static_cast<std::uint64_t>(played.length.count());
        if (!played.winner) ++table_.draws;
        for (const Placing& placing : played.result.places) {
            MatchTable::Row& row = table_.rows[placing.seat.value];
            row.wins += placing.wins;
            row.points += static_cast<std::uint64_t>(std::ranges::count_if(
                played.result.places, [&](const Placing& rival) { return rival.place > placing.place; }));
        }
        observer_->on_game(table_);
    }

    const MatchOptions* options_;
    const std::atomic<bool>* stop_;
    const MatchObserver* observer_;
    std::string replay_prefix_ =
        fmt::format("{:%Y%m%d-%H%M%S}-{}-{:08x}", fmt::gmtime(wall_clock().time_since_epoch().count()),
                    name_of(options_->mode), static_cast<std::uint32_t>(random_number()));
    std::deque<Faults> faults_;
    std::mutex mutex_;  // of the table and the observer
    MatchTable table_;
    std::atomic<bool> failed_{false};
    std::exception_ptr failure_;
};

}  // namespace

MatchTable play_match(const MatchOptions& options, const std::atomic<bool>& stop, const MatchObserver& observer) {
    MatchRun run{options, stop, observer};
    const int jobs = std::min(options.jobs, options.games);
    {
        std::deque<std::jthread> threads;
        for (int job = 0; job < jobs; ++job) threads.emplace_back([&run, job, jobs] { run.play_share(job, jobs); });
    }
    return run.finish();
}

}  // namespace snake
