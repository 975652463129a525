// Runs a Server over a real transport and by the real clock, on a thread that waits for nothing but its next tick.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "server/core/server.hpp"
#include "server/runtime/histogram.hpp"
#include "shared/platform/waker.hpp"

namespace snake {

// The server at one moment, for whoever reports on it.
struct ServerStats {
    Duration uptime{};
    bool draining = false;
    std::size_t players = 0;
    std::vector<RoomReport> rooms;
    Counters counters;
    Traffic traffic;
    Histogram tick_duration;
    Histogram tick_lateness;
};

class Stalled : public std::runtime_error {
public:
    Stalled() : std::runtime_error{"the game thread does not answer: it has stalled or is stopping"} {}
};

class GameThread {
public:
    static constexpr Duration stalled_after = std::chrono::seconds{2};
    static constexpr Duration longest_farewell = std::chrono::seconds{1};

    // `on_end` is the thread's last act, whether it was stopped, has drained or has failed.
    GameThread(
        const ServerSettings& settings, const KeyPair& identity, Transport& transport, Services& services,
        std::function<void()> on_end = [] {});
    GameThread(const GameThread&) = delete;
    GameThread& operator=(const GameThread&) = delete;
    ~GameThread() { stop(); }

    // From any other thread: runs the task between two ticks, waits for it, and throws what it threw. Both throw
    // Stalled if it was not begun in time. Then it never will be, so a task may refer to its caller's variables.
    void call(const std::function<void(Server&)>& task);
    ServerStats stats();

    // Tells the players, and waits for the thread to end.
    void stop(Duration farewell = longest_farewell);

    // From any thread: true once it has been stopped, has drained or has failed.
    [[nodiscard]] bool stopping() const { return stopping_; }

    // From any thread: the error that ended the game thread, if one has.
    [[nodiscard]] std::optional<std::string> failure() const;

private:
    using Job = std::shared_ptr<std::packaged_task<void(Server&)>>;

    void run();
    void play();
    void run_jobs();
    void say_farewell();

    Time started_ = std::chrono::steady_clock::now();
    Transport* transport_;
    Server server_;
    Histogram tick_duration_;
    Histogram tick_lateness_;
    Waker waker_;
    std::mutex jobs_mutex_;
    std::vector<Job> jobs_;
    std::atomic<Duration> farewell_{longest_farewell};
    std::atomic<bool> stopping_ = false;
    std::string failure_;  // written once, before `failed_`
    std::atomic<bool> failed_ = false;
    std::function<void()> on_end_;
    std::thread thread_;
};

}  // namespace snake
