#include "server/records/room_thread.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>
#include <utility>

#include "server/records/room_table.hpp"
#include "shared/base/rate_limiter.hpp"

namespace snake {
namespace {

class RoomThread final : public RoomStore {
public:
    RoomThread(StoreAddress store, FleetServer home, std::function<void(const std::string&)> warn)
        : store_{std::move(store)}, home_{std::move(home)}, warn_{std::move(warn)} {}

    void take(const std::string& key, const std::optional<std::string>& tried) override {
        post([&] { takes_.push_back({key, tried}); });
    }
    void save(const std::string& key, SavedRoom room) override {
        post([&] { writes_[key].room = std::move(room); });
    }
    void release(const std::string& key) override {
        post([&] { writes_[key].then = Write::Then::release; });
    }
    void erase(const std::string& key) override {
        post([&] { writes_[key].then = Write::Then::erase; });
    }

    std::vector<Answer> answers() override {
        const std::scoped_lock lock{mutex_};
        return std::exchange(answers_, {});
    }

    [[nodiscard]] bool reachable() const override { return reachable_; }

private:
    // All that is to be done to one row. A newer state replaces one that is still waiting.
    struct Write {
        enum class Then : std::uint8_t { keep, release, erase };

        std::optional<SavedRoom> room;
        Then then = Then::keep;
    };

    struct Take {
        std::string key;
        std::optional<std::string> tried;
    };

    static constexpr std::size_t takes_per_pass = 32;  // so that a crowd of them holds up no save and no renewal
    static constexpr Duration beat = std::chrono::seconds{1};  // of renewals, and of tries after a failure
    static constexpr Rate sweeps{1, std::chrono::hours{1}};
    static constexpr Rate warnings{1, std::chrono::minutes{1}};

    void post(const std::function<void()>& edit) {
        const std::scoped_lock lock{mutex_};
        edit();
        wake_.notify_one();
    }

    void answer(Answer given) {
        post([&] { answers_.push_back(std::move(given)); });
    }

    void run(const std::stop_token& stop) {
        for (bool last = false; !last;) {
            std::unique_lock lock{mutex_};
            const bool beats = store_.shared() || !reachable_;
            wake_.wait_until(lock, stop, next_beat_ + (beats ? Duration{} : sweeps.spacing),
                             [&] { return !takes_.empty() || (reachable_ && !writes_.empty()); });
            last = stop.stop_requested();
            for (auto& [key, write] : std::exchange(writes_, {})) {
                if (write.room) unwritten_[key].room = std::move(write.room);
                unwritten_[key].then = write.then;
            }
            std::deque<Take> takes;
            for (; !takes_.empty() && takes.size() < takes_per_pass; takes_.pop_front())
                takes.push_back(takes_.front());
            lock.unlock();
            const Time now = std::chrono::steady_clock::now();
            if (reachable_ || now >= next_beat_ || last) reachable_ = pass(takes, now, last);
            for (const Take& left : takes) answer({left.key, Answer::Kind::unreachable});
        }
    }

    // Leaves the `takes` that it has not answered.
    bool pass(std::deque<Take>& takes, Time now, bool last) try {
        const bool on_beat = now >= next_beat_;
        if (on_beat) next_beat_ = now + beat;
        if (!table_) table_.emplace(store_, home_, holder_);
        if (on_beat && store_.shared()) keep_lease(now);
        write();
        for (; !takes.empty(); takes.pop_front()) {
            // After an outage of the store every lease has run out, and the others must get their turn to renew.
            Answer taken = table_->take(takes.front().key, now - leased_since_ >= lease, takes.front().tried);
            if (taken.kind == Answer::Kind::taken) written_[taken.key].reset();
            answer(std::move(taken));
        }
        if (last && store_.shared()) table_->end_lease();
        if (swept_.spend(sweeps, now)) table_->sweep();
        return true;
    } catch (const std::runtime_error& error) {
        const std::string place = store_.shared() ? "" : (store_.data_folder / rooms_file_name).string() + ": ";
        if (warned_.spend(warnings, now) || last) warn_("parties are not being saved: " + place + error.what());
        if (!store_.shared()) table_.reset();  // the host may have mended the file
        return false;
    }

    void keep_lease(Time now) {
        if (!renewed_at_) table_->succeed_namesake();
        if (!table_->renew_lease() && warned_of_name_.spend(warnings, now))
            warn_("another server has this fleet.name, so the proxy cannot tell them apart: " + home_.name);
        if (!renewed_at_ || now - *renewed_at_ > 2 * beat) leased_since_ = now;
        renewed_at_ = now;
        const std::set<std::string> held = table_->held();
        std::erase_if(written_, [&](const auto& row) {
            if (!held.contains(row.first)) answer({row.first, Answer::Kind::lost});
            return !held.contains(row.first);
        });
    }

    void write() {
        std::map<std::string, Bytes> changed;
        bool lets_go = false;
        for (const auto& [key, write] : unwritten_) {
            if (!written_.contains(key)) continue;
            lets_go = lets_go || write.then != Write::Then::keep;
            if (!write.room) continue;
            if (Bytes state = write_saved_room(*write.room); state != written_[key]) changed[key] = std::move(state);
        }
        const auto write_all = [&] {
            for (const auto& [key, state] : changed) table_->save(key, state);
            for (const auto& [key, write] : unwritten_) {
                if (write.then == Write::Then::release) table_->release(key);
                if (write.then == Write::Then::erase) table_->erase(key);
            }
        };
        if (lets_go || !changed.empty()) table_->transaction(write_all);
        for (auto& [key, state] : changed) written_[key] = std::move(state);
        for (const auto& [key, write] : std::exchange(unwritten_, {})) {
            if (write.then != Write::Then::keep) written_.erase(key);
        }
    }

    // The thread's alone.
    StoreAddress store_;
    FleetServer home_;
    std::function<void(const std::string&)> warn_;
    std::int64_t holder_ = static_cast<std::int64_t>(random_number() >> 1U) | 1;
    std::optional<RoomTable> table_;
    std::map<std::string, std::optional<Bytes>> written_;  // for each row that it holds, its last write
    std::map<std::string, Write> unwritten_;
    Time next_beat_ = std::chrono::steady_clock::now();
    std::optional<Time> renewed_at_;
    Time leased_since_;  // since when it has renewed the lease on every beat
    RateLimiter swept_;
    RateLimiter warned_;
    RateLimiter warned_of_name_;

    std::atomic<bool> reachable_ = true;
    std::mutex mutex_;  // guards all below
    std::condition_variable_any wake_;
    std::map<std::string, Write> writes_;
    std::deque<Take> takes_;
    std::vector<Answer> answers_;

    std::jthread thread_{std::bind_front(&RoomThread::run, this)};
};

}  // namespace

std::unique_ptr<RoomStore> open_room_store(StoreAddress store, FleetServer home,
                                           std::function<void(const std::string&)> warn) {
    return std::make_unique<RoomThread>(std::move(store), std::move(home), std::move(warn));
}

}  // namespace snake
