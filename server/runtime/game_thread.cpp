#include "server/runtime/game_thread.hpp"

#include <utility>

#include "shared/platform/this_program.hpp"

namespace snake {

using std::chrono::steady_clock;

GameThread::GameThread(const ServerSettings& settings, const KeyPair& identity, Transport& transport,
                       Services& services, std::function<void()> on_end)
    : transport_{&transport},
      server_{settings, identity, transport, services, started_},
      on_end_{std::move(on_end)},
      thread_{&GameThread::run, this} {}

void GameThread::call(const std::function<void(Server&)>& task) {
    if (stopping_) throw Stalled{};
    const auto job = std::make_shared<Job::element_type>(std::cref(task));
    std::future<void> done = job->get_future();
    {
        const std::scoped_lock lock{jobs_mutex_};
        jobs_.push_back(job);
    }
    waker_.wake();
    if (done.wait_for(stalled_after) == std::future_status::timeout) {
        const std::scoped_lock lock{jobs_mutex_};
        if (std::erase(jobs_, job) > 0) throw Stalled{};
    }
    done.get();
}

void GameThread::run_jobs() {
    std::unique_lock lock{jobs_mutex_};
    const std::vector<Job> jobs = std::exchange(jobs_, {});
    lock.unlock();
    for (const Job& job : jobs) (*job)(server_);
}

ServerStats GameThread::stats() {
    ServerStats taken;
    call([&](const Server& server) {
        taken = {.uptime = steady_clock::now() - started_,
                 .draining = server.draining(),
                 .players = server.player_count(),
                 .rooms = server.rooms(),
                 .counters = server.counters(),
                 .traffic = transport_->traffic(),
                 .tick_duration = tick_duration_,
                 .tick_lateness = tick_lateness_};
    });
    return taken;
}

void GameThread::stop(Duration farewell) {
    farewell_ = farewell;
    stopping_ = true;
    waker_.wake();
    if (thread_.joinable()) thread_.join();
}

std::optional<std::string> GameThread::failure() const { return failed_ ? std::optional{failure_} : std::nullopt; }

void GameThread::run() {
    try {
        while (!stopping_ && (!server_.draining() || server_.player_count() > 0)) play();
        stopping_ = true;
        say_farewell();
    } catch (const std::exception& error) {
        failure_ = error.what();
        failed_ = stopping_ = true;
    }
    on_end_();
}

// Jobs come after the tick, where they cannot make it late.
void GameThread::play() {
    if (server_.idle() && !transport_->busy()) {
        waker_.wait(transport_->descriptors());
        server_.advance(steady_clock::now());
    } else {
        const Time due = server_.next_tick_at();
        sleep_until(due);
        const Time start = steady_clock::now();
        server_.advance(start);
        tick_lateness_.add(start - due);
        tick_duration_.add(steady_clock::now() - start);
    }
    run_jobs();
}

void GameThread::say_farewell() {
    const Time deadline = steady_clock::now() + farewell_.load();
    server_.shut_down();
    server_.advance(steady_clock::now());
    while (transport_->busy() && steady_clock::now() < deadline) {
        sleep_until(server_.next_tick_at());
        server_.advance(steady_clock::now());
        run_jobs();
    }
}

}  // namespace snake
