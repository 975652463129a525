// bench-fleet [trials | lone | soak MINUTES]: 300 players in parties on three real servers, behind nginx and on
// PostgreSQL, while the servers are killed, drained and frozen. It fails if anyone loses their party or a point.
#include <csignal>
#include <future>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/core/room_store.hpp"
#include "tests/bench/crowd.hpp"
#include "tests/bench/hosted.hpp"
#include "tests/dedicated/live_server.hpp"
#include "tests/support/fleet_proxy.hpp"
#include "tests/support/postgres.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

double seconds_of(Duration length) { return std::chrono::duration<double>{length}.count(); }

// A place for a server, which can be started there again.
struct Machine {
    void start() {
        Words arguments{"--bind", to_string(address.ip),    "--port", std::to_string(address.port),
                        "--set",  "log.level=warning",      "--set",  "server.max_players=1000",
                        "--set",  "server.per_address=1000"};
        if (!url.empty()) {
            arguments.insert(arguments.end(), {"--set", "store.url=" + url, "--set", "fleet.name=" + name, "--set",
                                               "fleet.address=" + to_string(address)});
        }
        server.emplace(folder.path(), arguments);
    }

    void signal(int number) { server.value().process.signal(number); }
    void drain() const {
        Process{{program("snake-server"), "admin", "drain", "--data-dir", folder.path()}}.await_exit();
    }

    std::string name;
    Address address;
    std::string url;
    TempFolder folder{};
    std::optional<LiveServer> server{};
};

class Fleet {
public:
    Fleet() {
        for (std::uint32_t index = 0; index < names_.size(); ++index) {
            Machine& machine = machines_.at(index);
            machine.name = names_[index];
            machine.address = proxy_.server(index);
            machine.url = url_;
            machine.start();
        }
        crowd_.add_parties(proxy_.address(), 50);
        fmt::print("| Guests who reached their party through any server | {0} of {0} |\n", crowd_.players() - 50);
    }

    void trials() {
        crowd_.play(40s);
        const Crowd::Waits killed = lose(machines_[0], SIGKILL);
        fmt::print("| From `kill -9` to the last countdown, {} players | {:.1f} s |\n", killed.players,
                   seconds_of(killed.since_action));
        for (const std::size_t index : {1U, 2U, 0U}) {  // the first is empty until the others are drained
            const Crowd::Waits drained = lose(machines_.at(index), 0);
            fmt::print("| Longest pause in a drain, {} players | {:.1f} s |\n", drained.players,
                       seconds_of(drained.since_last_tick));
        }
        freeze(machines_[1]);  // it has taken in parties from both later drains
        stop_postgres();
    }

    void soak(std::chrono::minutes length) {
        crowd_.let_phones_sleep();
        std::size_t replaced = 0;
        for (const Time end = std::chrono::steady_clock::now() + length; std::chrono::steady_clock::now() < end;) {
            crowd_.play(15s);
            lose(machines_.at(rng_.next() % machines_.size()), std::array{SIGKILL, SIGTERM, 0}.at(replaced++ % 3));
        }
        fmt::print("| Servers killed, stopped or drained in turn; phones locked | {}; {} |\n", replaced,
                   crowd_.sleeps());
    }

    // True if the history has each score of a finished round once.
    bool check_history() {
        crowd_.play(3s);
        const NamedScores before = crowd_.scores();
        crowd_.play(2s);
        auto reading = std::async(std::launch::async, [&] {
            return Process{{program("snake-server"), "scores", "--history", "--json", "--set", "store.url=" + url_}}
                .await_line("[");
        });
        await(reading);
        crowd_.play(2s);
        NamedScores stored;
        for (const auto& row : nlohmann::json::parse(reading.get())) {
            if (row["score"] > 0 && row["place"] > 0) stored.emplace(row["name"], row["score"]);
        }
        NamedScores missing;
        NamedScores extra;
        std::ranges::set_difference(before, stored, std::inserter(missing, missing.end()));
        std::ranges::set_difference(stored, crowd_.scores(), std::inserter(extra, extra.end()));
        fmt::print("| Scores shown; missing from the history; there twice or never shown | {}; {}; {} |\n",
                   before.size(), missing.size(), extra.size());
        return !before.empty() && missing.empty() && extra.empty();
    }

private:
    void await(const auto& work) {
        crowd_.play_until([&] { return work.wait_for(0s) == std::future_status::ready; });
    }

    // The crowd plays on meanwhile.
    void meanwhile(const std::function<void()>& work) {
        std::future<void> done = std::async(std::launch::async, work);
        await(done);
        done.get();
    }

    // By that signal, or for 0 by a drain. Another then starts in its place.
    Crowd::Waits lose(Machine& machine, int signal) {
        const Crowd::Waits waits = crowd_.await_return(
            machine.name, [&] { signal != 0 ? machine.signal(signal) : meanwhile([&] { machine.drain(); }); });
        meanwhile([&] { machine.server->process.await_exit(); });
        machine.start();
        crowd_.play(RoomStore::lease);
        return waits;
    }

    void freeze(Machine& machine) {
        const Crowd::Waits waits = crowd_.await_return(machine.name, [&] { machine.signal(SIGSTOP); });
        crowd_.play(30s - waits.since_action);
        machine.signal(SIGCONT);
        crowd_.play(10s);
        fmt::print("| From a freeze to the last countdown, {} players; parties there after the thaw | {:.1f} s; {} |\n",
                   waits.players, seconds_of(waits.since_action), machine.server->metric("snake_parties"));
    }

    void stop_postgres() {
        const auto late_ticks = [&] {
            double late = 0;
            meanwhile([&] {
                for (const Machine& machine : machines_) {
                    const std::string text = machine.server->get("/metrics").body;  // one reading for both
                    const auto up_to = [&](const std::string& bound) {
                        const std::string series = "snake_tick_lateness_seconds_bucket{le=\"" + bound;
                        return std::stod(text.substr(text.find(' ', text.find(series))));
                    };
                    late += up_to("+Inf") - up_to("0.033");
                }
            });
            return late;
        };
        const double before = late_ticks();
        meanwhile([&] { postgres_.stop(); });
        crowd_.play(1min);
        fmt::print("| Ticks that began a tick late, in a minute without PostgreSQL | {} |\n", late_ticks() - before);
        postgres_.start();
        crowd_.play(10s);
    }

    Words names_{"a", "b", "c"};
    TestPostgres postgres_{{}};
    std::string url_ = postgres_.new_database();
    FleetProxy proxy_{names_};
    std::array<Machine, 3> machines_;
    Crowd crowd_;
    Rng rng_{1};
};

// A server on SQLite beside one on PostgreSQL, with the same load at the same time.
void compare_with_lone() {
    TestPostgres postgres{{}};
    const FleetProxy addresses{{}};
    Machine lone{"", addresses.server(0)};
    Machine shared{"a", addresses.server(1), postgres.new_database()};
    Crowd crowd;
    for (Machine* machine : {&lone, &shared}) {
        machine->start();
        crowd.add_parties(machine->address, 25);
    }
    const auto cpu = [](Machine& machine) { return seconds_of(cpu_time_of(machine.server->process.id())); };
    const double lone_before = cpu(lone);
    const double shared_before = cpu(shared);
    crowd.play(90s);
    fmt::print("| CPU of a fleet's server, against a lone one | x{:.2f} |\n",
               (cpu(shared) - shared_before) / (cpu(lone) - lone_before));
    const Crowd::Waits waits = crowd.await_return("", [&] {
        lone.signal(SIGKILL);
        crowd.play(10s);
        lone.start();
    });
    fmt::print("| From a lone server's start to the last countdown, {} players | {:.1f} s |\n", waits.players,
               seconds_of(waits.since_action));
}

bool run_fleet_bench(const Words& arguments) {
    const std::string part = arguments.empty() ? "" : arguments[0];
    fmt::print("| | |\n|---|---|\n");
    if (part.empty() || part == "lone") compare_with_lone();
    if (part == "lone") return true;
    Fleet fleet;
    part == "soak" ? fleet.soak(std::chrono::minutes{std::stoi(arguments.at(1))}) : fleet.trials();
    return fleet.check_history();
}

}  // namespace
}  // namespace snake

int main(int argc, char** argv) {
    try {
        return snake::run_fleet_bench({argv + 1, argv + argc}) ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "bench-fleet: {}\n", error.what());
        return 1;
    }
}
