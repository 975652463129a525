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

struct Records::Writer {
    Writer(const StoreAddress& address, Warn warn, std::uint64_t replay_bytes)
        : store{address, std::move(warn)}, shared{address.shared()}, limit{replay_bytes} {}

    bool post(RoundChunk chunk, ByteView bytes) {
        const std::scoped_lock lock{mutex};
        const bool fits = inbox.bytes.size() + bytes.size() <= most_waiting_bytes;
        if (fits) inbox.bytes.insert(inbox.bytes.end(), bytes.begin(), bytes.end());
        chunk.bytes = fits ? bytes.size() : 0;
        chunk.complete = chunk.complete && fits;
        if (chunk.last) ++asked;
        if (chunk.last || inbox.chunks.empty()) wake.notify_one();
        inbox.chunks.push_back(std::move(chunk));
        return fits;
    }

    // Makes a change, and asks for a pass to act on it.
    void change(const std::function<void()>& edit) {
        const std::scoped_lock lock{mutex};
        edit();
        ++asked;
        wake.notify_one();
    }

    void run() {
        Batch batch = roomy_batch();
        std::unique_lock lock{mutex};
        for (bool last = false; !last;) {
            const auto urgent = [&] { return asked > done || !reads.empty(); };
            const auto has_work = [&] { return urgent() || !inbox.chunks.empty() || store.behind(); };
            if ((shared || store.pruning_failed()) && !wake.wait_for(lock, idle_pass_time, has_work)) ++asked;
            wake.wait(lock, has_work);
            wake.wait_for(lock, gathering_time, urgent);
            last = stopping;
            std::swap(batch, inbox);
            pass(batch, lock);
            passed.notify_all();
        }
    }

    // Most passes only add to replays, and leave the database alone. The boards are read again when this server has
    // changed them, and every few seconds for the scores of other servers.
    void pass(Batch& batch, std::unique_lock<std::mutex>& lock) {
        if (const Day day = utc_today(); std::exchange(clock_day, day) != day) today = day;
        const auto [number, board_day, bytes, last] = std::tuple{asked, today, limit, stopping};
        const bool asked_for = number > done;
        const Time now = std::chrono::steady_clock::now();
        const bool stale = (asked_for || shared) && now >= boards_due;
        if (stale) boards_due = now + idle_pass_time;
        auto due_reads = std::exchange(reads, {});
        lock.unlock();
        const bool scored = store.write(batch);
        batch.chunks.clear();
        batch.bytes.clear();
        std::optional<TopScores> fresh = (scored || stale) && !last ? store.top_scores(board_day) : std::nullopt;
        if ((asked_for || !store.pruning_failed()) && !(shared && store.behind())) store.prune(bytes);
        for (auto& read : due_reads) read();
        lock.lock();
        if (fresh) top = std::move(*fresh);
        done = number;
    }

    Store store;  // the writer thread's alone, once that runs
    bool shared;

    std::mutex mutex;  // guards all below
    std::condition_variable wake;
    std::condition_variable passed;
    Batch inbox = roomy_batch();
    std::vector<std::packaged_task<ReplayPart()>> reads;
    Day today = utc_today();
    Day clock_day = today;
    Time boards_due;
    std::uint64_t limit;
    TopScores top = store.top_scores(today).value_or(TopScores{});
    std::uint64_t asked = 1;  // passes asked for without delay; the first prunes
    std::uint64_t done = 0;
    bool stopping = false;

    std::thread thread{[this] { run(); }};
};

Records::Records(const StoreAddress& store, Warn warn, std::uint64_t replay_bytes)
    : writer_{std::make_unique<Writer>(store, std::move(warn), replay_bytes)} {}

Records::~Records() {
    writer_->change([&] { writer_->stopping = true; });
    writer_->thread.join();
}

std::unique_ptr<RoundObserver> Records::observe(const RoundStart& start) {
    writer_->change([&] {
        if (std::exchange(writer_->today, start.day) != start.day) writer_->boards_due = {};
    });
    return std::make_unique<Recording>(start, wall_clock(), std::bind_front(&Writer::post, writer_.get()));
}

std::vector<ScoreRow> Records::top_scores(AskScores asked, Day today) {
    const std::scoped_lock lock{writer_->mutex};
    if (!asked.today) return writer_->top.of_all_time[asked.mode];
    return writer_->top.day == today ? writer_->top.of_day[asked.mode] : std::vector<ScoreRow>{};
}

std::future<ReplayPart> Records::read_replay(const AskReplay& asked, const std::vector<std::string>& listed_rooms) {
    const std::scoped_lock lock{writer_->mutex};
    writer_->wake.notify_one();
    const auto read = std::bind_front(&Store::read_replay, &writer_->store, asked, listed_rooms);
    return writer_->reads.emplace_back(read).get_future();
}

void Records::limit_replays(std::uint64_t bytes) {
    writer_->change([&] { writer_->limit = bytes; });
}

void Records::flush() {
    std::unique_lock lock{writer_->mutex};
    const std::uint64_t mine = ++writer_->asked;
    writer_->boards_due = {};
    writer_->wake.notify_one();
    writer_->passed.wait(lock, [&] { return writer_->done >= mine; });
}

}  // namespace snake
