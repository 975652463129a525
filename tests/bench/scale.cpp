// The real snake-server on one core under the real snake-bot on the other, against a bare ENet server.
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include <fmt/format.h>

#include "tests/bench/bare_enet.hpp"
#include "tests/bench/hosted.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// The change in a server's metrics since this was made.
class Span {
public:
    explicit Span(Hosted& server)
        : server_{&server}, before_{server.metrics()}, cpu_{cpu_time_of(server.process().id())} {}

    void end() {
        length_ = Clock::now() - start_;
        cpu_ = cpu_time_of(server_->process().id()) - cpu_;
        after_ = server_->metrics();
    }

    double operator[](const std::string& name) const {
        return after_.at("snake_" + name) - before_.at("snake_" + name);
    }
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>{length_}.count(); }
    [[nodiscard]] double cpu_share() const { return std::chrono::duration<double>{cpu_} / length_; }

private:
    Hosted* server_;
    Hosted::Metrics before_;
    Hosted::Metrics after_;
    Duration cpu_;
    Time start_ = Clock::now();
    Duration length_{};
};

std::vector<std::string> swarm_of(int count, const Hosted& server) {
    return {program("snake-bot"), to_string(server.address()),    "--count",   std::to_string(count),
            "--strength",         count > 16 ? "easy" : "normal", "--seconds", "300"};
}

void await_metric(const Hosted& server, const std::string& name, double value) {
    for (const Time deadline = Clock::now() + 30s; server.metrics().at(name) < value;
         std::this_thread::sleep_for(50ms)) {
        if (Clock::now() > deadline) throw std::runtime_error{name + " never reached " + std::to_string(value)};
    }
}

void measure_players(int count, Duration length) {
    BareLoad load{count, 0, 0};
    double share = 0;
    std::string row;
    {
        Hosted server{count};
        pin(server.process().id(), 0);
        const double empty = resident_mebibytes_of(server.process().id());
        const Process swarm{swarm_of(count, server)};
        pin(swarm.id(), 1);
        await_metric(server, "snake_joins_total", count);
        std::this_thread::sleep_for(5s);
        Span span{server};
        std::this_thread::sleep_for(length);
        span.end();

        const double memory = resident_mebibytes_of(server.process().id());
        share = span.cpu_share();
        load.bytes_down = static_cast<std::size_t>(span["sent_bytes_total"] / span["sent_datagrams_total"]);
        load.bytes_up = static_cast<std::size_t>(span["received_bytes_total"] / span["received_datagrams_total"]);
        row = fmt::format(
            "{:.1f} | {:.0f} | {:.0f} in {:.2f} s | {:.0f} | {:.2f}% | {:.3f}% | {:.0f}", memory,
            1024 * (memory - empty) / count, span["ticks_total"], span.seconds(), span["dropped_ticks_total"],
            100 * span["tick_lateness_seconds_bucket{le=\"0.005\"}"] / span["tick_lateness_seconds_count"],
            100 * (span["waits_total"] + span["suspended_ticks_total"]) / span["snake_ticks_total"],
            span["sent_bytes_total"] / span.seconds() / count);
    }
    const double baseline = bare_enet_cpu(load, 15s);
    fmt::print("| {} | {:.2f}% | {:.2f}% | {:.2f} | {:.1f} | {} |\n", count, 100 * share, 100 * baseline,
               share / baseline, 1e6 * share / count / ticks_per_second, row);
}

void measure_idle() {
    Hosted server{256};
    Span span{server};
    std::this_thread::sleep_for(10s);
    span.end();
    fmt::print("\nNo players: {:.4f}% of a core, {:.1f} MiB.\n", 100 * span.cpu_share(),
               resident_mebibytes_of(server.process().id()));
}

// A swarm is stopped for long enough that the server drops all its connections.
void measure_resumes() {
    constexpr int resuming = 500;
    constexpr int others = 200;
    Hosted server{resuming + others};
    pin(server.process().id(), 0);
    const Process steady{swarm_of(others, server)};
    const Process stopped{swarm_of(resuming, server)};
    pin(steady.id(), 1);
    pin(stopped.id(), 1);
    await_metric(server, "snake_joins_total", resuming + others);
    std::this_thread::sleep_for(3s);
    stopped.signal(SIGSTOP);
    std::this_thread::sleep_for(7s);

    Span span{server};
    stopped.signal(SIGCONT);
    await_metric(server, "snake_resumes_total", resuming);
    span.end();
    fmt::print(
        "\n{} players resuming at once beside {} others: all back in {:.2f} s; {:.0f} ticks dropped, {:.0f} of {:.0f} "
        "began over 5 ms late.\n",
        resuming, others, span.seconds(), span["dropped_ticks_total"],
        span["tick_lateness_seconds_count"] - span["tick_lateness_seconds_bucket{le=\"0.005\"}"],
        span["tick_lateness_seconds_count"]);
}

void measure_all() {
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);

    fmt::print(
        "| Players | CPU | Bare ENet | Ratio | µs a player a tick | MiB | KiB a player | Ticks | Dropped | Within 5 ms "
        "| "
        "Snakes held | B/s to each |\n|---|---|---|---|---|---|---|---|---|---|---|---|\n");
    measure_players(16, 60s);
    measure_players(200, 20s);
    measure_players(2000, 30s);
    measure_idle();
    measure_resumes();
}

}  // namespace
}  // namespace snake

int main() {
    try {
        snake::measure_all();
    } catch (const std::exception& error) {
        fmt::print(stderr, "bench-scale: {}\n", error.what());
        return 1;
    }
}
