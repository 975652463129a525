// The real snake-server on one core under the real snake-bot on the other, against a bare ENet or TCP server.
// bench-scale [PLAYERS [udp|delayed|ws [SEATS [SECONDS]]]] measures one row alone.
#include <unistd.h>

#include <csignal>
#include <thread>

#include <fmt/format.h>

#include "server/core/settings.hpp"
#include "shared/platform/files.hpp"
#include "tests/bench/bare_servers.hpp"
#include "tests/bench/hosted.hpp"
#include "tests/loopback/relay.hpp"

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

enum class Link : std::uint8_t { udp, delayed, ws };
constexpr std::array<std::string_view, 3> link_names{"udp", "delayed", "ws"};

// A relay with a round trip of 60 ms, pumped on the load's core.
class DelayedLink {
public:
    explicit DelayedLink(Address server) : relay_{server.port, link_} {}

    [[nodiscard]] Address address() const { return relay_.address(); }

private:
    SimulatedLink link_{{.delay = 30ms}, 1};
    Relay relay_;
    std::jthread pump_{[this](const std::stop_token& stop) {
        pin_thread(::gettid(), 1);
        for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) relay_.pump(Clock::now());
    }};
};

std::vector<std::string> swarm_of(int count, Address server, Link link = Link::udp) {
    return {program("snake-bot"),
            (link == Link::ws ? "ws://" : "udp://") + to_string(server),
            "--count",
            std::to_string(count),
            "--strength",
            count > 16 ? "easy" : "normal",
            "--seconds",
            "300"};
}

void await_metric(const Hosted& server, const std::string& name, double value) {
    for (const Time deadline = Clock::now() + 30s; server.metrics().at(name) < value;
         std::this_thread::sleep_for(50ms)) {
        if (Clock::now() > deadline) throw std::runtime_error{name + " never reached " + std::to_string(value)};
    }
}

void print_heading() {
    fmt::print(
        "| Players | Link | In rooms of | CPU | Bare server | Ratio | µs a player a tick | MiB | KiB a player | Ticks "
        "| Dropped "
        "| Within 5 ms | Snakes held | B/s to each | Messages a second to each | From each |\n"
        "|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|\n");
}

void measure_players(int count, Link link, int seats, Duration length) {
    BareLoad load{.clients = count};
    double share = 0;
    std::string row;
    {
        Hosted server{count, seats};
        pin(server.process().id(), 0);
        const double empty = resident_mebibytes_of(server.process().id());
        std::optional<DelayedLink> relay;
        if (link == Link::delayed) relay.emplace(server.address());
        const Process swarm{swarm_of(count, relay ? relay->address() : server.address(), link)};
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
        load.messages_down = span["sent_datagrams_total"] / span.seconds() / count;
        load.messages_up = span["received_datagrams_total"] / span.seconds() / count;
        row = fmt::format(
            "{:.1f} | {:.0f} | {:.0f} in {:.2f} s | {:.0f} | {:.2f}% | {:.3f}% | {:.0f} | {:.1f} | {:.1f}", memory,
            1024 * (memory - empty) / count, span["ticks_total"], span.seconds(), span["dropped_ticks_total"],
            100 * span["tick_lateness_seconds_bucket{le=\"0.005\"}"] / span["tick_lateness_seconds_count"],
            100 * (span["waits_total"] + span["suspended_ticks_total"]) / span["snake_ticks_total"],
            span["sent_bytes_total"] / span.seconds() / count, load.messages_down, load.messages_up);
    }
    const double baseline = (link == Link::ws ? bare_tcp_cpu : bare_enet_cpu)(load, std::min<Duration>(length, 15s));
    fmt::print("| {} | {} | {} | {:.2f}% | {:.2f}% | {:.2f} | {:.1f} | {} |\n", count,
               link_names.at(static_cast<std::size_t>(link)), seats, 100 * share, 100 * baseline, share / baseline,
               1e6 * share / count / ticks_per_second, row);
    static_cast<void>(std::fflush(stdout));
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
    const Process steady{swarm_of(others, server.address())};
    const Process stopped{swarm_of(resuming, server.address())};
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
    print_heading();
    measure_players(200, Link::delayed, 6, 20s);
    for (const int seats : {6, 16}) {
        for (const Link link : {Link::udp, Link::ws}) measure_players(1000, link, seats, 20s);
    }
    for (const int count : {2000, 3000, most_players}) measure_players(count, Link::udp, 16, 20s);
    measure_idle();
    measure_resumes();
}

void measure_one(const std::vector<std::string>& words) {
    const auto* link = std::ranges::find(link_names, words.size() > 1 ? words[1] : "udp");
    if (link == link_names.end()) throw std::runtime_error{"the link must be udp, delayed or ws"};
    print_heading();
    measure_players(std::stoi(words[0]), static_cast<Link>(link - link_names.begin()),
                    words.size() > 2 ? std::stoi(words[2]) : 6,
                    std::chrono::seconds{words.size() > 3 ? std::stoi(words[3]) : 20});
}

}  // namespace
}  // namespace snake

int main(int argc, char** argv) {
    try {
        snake::raise_open_file_limit();
        if (argc > 1) {
            snake::measure_one({argv + 1, argv + argc});
        } else {
            snake::measure_all();
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "bench-scale: {}\n", error.what());
        return 1;
    }
}
