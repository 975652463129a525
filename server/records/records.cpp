// The queue between the game thread and the writer thread. Neither holds the lock for more than a copy or a swap.
#include "server/records/records.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "server/records/store.hpp"
#include "shared/platform/wall_clock.hpp"
#include "shared/replay/recording.hpp"

namespace snake {
namespace {

// Replays gather for this long, so that the thread wakes seldom. The end of a round does not wait.
constexpr std::chrono::milliseconds gathering_time{500};
constexpr std::chrono::seconds idle_pass_time{5};  // to try a pruning again, and to see other servers' scores
constexpr std::size_t most_waiting_bytes = std::size_t{32} << 20U;  // reached only if the disk hangs

Batch roomy_batch() {
    Batch batch;
    batch.chunks.reserve(1024);
    batch.bytes.reserve(std::size_t{256} << 10U);
    return batch;
}

}  // namespace

class Records::WriterThread {
public:
    WriterThread(const StoreAddress& store, Warn warn, std::uint64_t replay_bytes)
        : store_{store, std::move(warn)},
          shared_{store.shared()},
          limit_{replay_bytes},
          top_{store_.top_scores(today_).value_or(TopScores{})},
          thread_{[this] { run(); }} {}

    WriterThread(const WriterThread&) = delete;
    WriterThread& operator=(const WriterThread&) = delete;

    ~WriterThread() {
        change([&] { stopping_ = true; });
        thread_.join();
    }

    bool post(RoundChunk chunk, ByteView bytes) {
        const std::scoped_lock lock{mutex_};
        const bool fits = inbox_.bytes.size() + bytes.size() <= most_waiting_bytes;
        if (fits) inbox_.bytes.insert(inbox_.bytes.end(), bytes.begin(), bytes.end());
        chunk.bytes = fits ? bytes.size() : 0;
        chunk.complete = chunk.complete && fits;
        if (chunk.last) ++asked_;
        if (chunk.last || inbox_.chunks.empty()) wake_.notify_one();
        inbox_.chunks.push_back(std::move(chunk));
        return fits;
    }

    void set_today(Day today) {
        change([&] {
            if (std::exchange(today_, today) != today) boards_due_ = {};
        });
    }

    void set_limit(std::uint64_t bytes) {
        change([&] { limit_ = bytes; });
    }

    std::vector<ScoreRow> top_scores(AskScores asked, Day today) {
        const std::scoped_lock lock{mutex_};
        if (!asked.today) return top_.of_all_time[asked.mode];
        return top_.day == today ? top_.of_day[asked.mode] : std::vector<ScoreRow>{};
    }

    std::future<ReplayPart> read_replay(const AskReplay& asked, const std::vector<std::string>& listed_rooms) {
        const std::scoped_lock lock{mutex_};
        wake_.notify_one();
        return reads_.emplace_back([this, asked, listed_rooms] { return store_.read_replay(asked, listed_rooms); })
            .get_future();
    }

    void flush() {
        std::unique_lock lock{mutex_};
        const std::uint64_t mine = ++asked_;
        boards_due_ = {};
        wake_.notify_one();
        passed_.wait(lock, [&] { return done_ >= mine; });
    }

private:
    // Makes a change, and asks for a pass to act on it.
    void change(const std::function<void()>& edit) {
        const std::scoped_lock lock{mutex_};
        edit();
        ++asked_;
        wake_.notify_one();
    }

    void run() {
        Batch batch = roomy_batch();
        std::unique_lock lock{mutex_};
        for (bool last = false; !last;) {
            const auto urgent = [&] { return asked_ > done_ || !reads_.empty(); };
            const auto has_work = [&] { return urgent() || !inbox_.chunks.empty() || store_.behind(); };
            if ((shared_ || store_.pruning_failed()) && !wake_.wait_for(lock, idle_pass_time, has_work)) ++asked_;
            wake_.wait(lock, has_work);
            wake_.wait_for(lock, gathering_time, urgent);
            last = stopping_;
            std::swap(batch, inbox_);
            pass(batch, lock);
            passed_.notify_all();
        }
    }

    // Most passes only add to replays, and leave the database alone. The boards are read again when this server has
    // changed them, and every few seconds for the scores of other servers.
    void pass(Batch& batch, std::unique_lock<std::mutex>& lock) {
        if (const Day day = utc_today(); std::exchange(clock_day_, day) != day) today_ = day;
        const auto [asked, today, limit, last] = std::tuple{asked_, today_, limit_, stopping_};
        const bool asked_for = asked > done_;
        const Time now = std::chrono::steady_clock::now();
        const bool stale = (asked_for || shared_) && now >= boards_due_;
        if (stale) boards_due_ = now + idle_pass_time;
        auto reads = std::exchange(reads_, {});
        lock.unlock();
        const bool scored = store_.write(batch);
        batch.chunks.clear();
        batch.bytes.clear();
        std::optional<TopScores> top = (scored || stale) && !last ? store_.top_scores(today) : std::nullopt;
        if ((asked_for || !store_.pruning_failed()) && !(shared_ && store_.behind())) store_.prune(limit);
        for (auto& read : reads) read();
        lock.lock();
        if (top) top_ = std::move(*top);
        done_ = asked;
    }

    Store store_;  // the writer thread's alone, once that runs
    bool shared_;

    std::mutex mutex_;  // guards all below
    std::condition_variable wake_;
    std::condition_variable passed_;
    Batch inbox_ = roomy_batch();
    std::vector<std::packaged_task<ReplayPart()>> reads_;
    Day today_ = utc_today();
    Day clock_day_ = today_;
    Time boards_due_;
    std::uint64_t limit_;
    TopScores top_;
    std::uint64_t asked_ = 1;  // passes asked for without delay; the first prunes
    std::uint64_t done_ = 0;
    bool stopping_ = false;

    std::thread thread_;
};

Records::Records(const StoreAddress& store, Warn warn, std::uint64_t replay_bytes)
    : writer_thread_{std::make_unique<WriterThread>(store, std::move(warn), replay_bytes)} {}

Records::~Records() = default;

std::unique_ptr<RoundObserver> Records::observe(const RoundStart& start) {
    writer_thread_->set_today(start.day);
    return std::make_unique<Recording>(start, wall_clock(),
                                       [writer_thread = writer_thread_.get()](RoundChunk chunk, ByteView bytes) {
                                           return writer_thread->post(std::move(chunk), bytes);
                                       });
}

std::vector<ScoreRow> Records::top_scores(AskScores asked, Day today) {
    return writer_thread_->top_scores(asked, today);
}

std::future<ReplayPart> Records::read_replay(const AskReplay& asked, const std::vector<std::string>& listed_rooms) {
    return writer_thread_->read_replay(asked, listed_rooms);
}

void Records::limit_replays(std::uint64_t bytes) { writer_thread_->set_limit(bytes); }

void Records::flush() { writer_thread_->flush(); }

}  // namespace snake
