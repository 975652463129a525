// bench-soak [MINUTES]: 200 bots play on a real server with joins, leaves and outages: over ENet and over WebSocket,
// in open rooms and in parties whose leaders' phones sleep. It fails on a desync, a
// crash or a lost score, and prints the server's memory as it goes.
#include <csignal>
#include <future>
#include <iomanip>
#include <list>
#include <set>
#include <sstream>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "shared/game/map.hpp"
#include "tests/bench/hosted.hpp"
#include "tests/bench/sleepy_leader.hpp"
#include "tests/loopback/relay.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Results = std::multiset<std::pair<std::string, std::uint32_t>>;  // names and scores

constexpr int group_count = 20;
constexpr int group_size = 10;
constexpr std::string_view name_prefix = "soak";
constexpr std::array soaked_modes{Mode::arena, Mode::survival, Mode::tron, Mode::paint, Mode::hill};

constexpr std::string_view websocket_scheme = "ws://";

// Ten bots on one bad link. After a while they leave, and ten others come.
class Group {
public:
    Group(Address server, int number)
        : server_{server},
          scheme_{number / 2 % 2 == 0 ? "udp://" : websocket_scheme},
          in_party_{number % 2 == 0},
          name_{fmt::format("{}{}", name_prefix, number)},
          rng_{static_cast<std::uint64_t>(number)},
          link_{{.delay = rng_.between(5, 100) * 1ms,
                 .jitter = 10ms,
                 .loss_per_mille = rng_.below(100),
                 .duplicates_per_mille = 10,
                 .blackout_spacing = 20s},
                rng_.next()},
          relay_{server.port, link_} {}

    void advance(Time now, Time end, Sums& sums) {
        relay_.pump(now);
        if (now >= leaves_at_ && end - now > 30s) {  // any later, and the next ten might not be in by the end
            finish(sums);
            if (in_party_) leader_.emplace(server_, party_options(), rng_.next(), sums, now);
            leaves_at_ = now + (rng_.between(40, 200) * 1s);
            next_outage_ = now + (rng_.between(10, 60) * 1s);
        }
        if (leader_) leader_->advance(now);
        if (!bots_) {
            if (const auto room = leader_ ? leader_->room() : std::string{name_of(any_mode())}) start_bots(*room);
            return;
        }
        if (now >= next_outage_ && std::min(leaves_at_, end) - now > 20s) begin_outage(now, *bots_);
        if (now >= wakes_at_) {
            bots_->signal(SIGCONT);
            wakes_at_ = Time::max();
        }
    }

    void finish(Sums& sums) {
        if (!bots_) return;
        bots_->signal(SIGTERM);
        const auto totals = nlohmann::json::parse(bots_->await_line("\"joined\""));
        if (bots_->await_exit() != 0) throw std::runtime_error{name_ + " failed: " + bots_->output()};
        for (const auto& [name, value] : totals.items()) sums[name] += value.get<std::uint64_t>();
        sums[fmt::format("inexact turns, {}", on_tcp() ? "websocket" : "udp")] +=
            totals["turns"].get<std::uint64_t>() - totals["turns_exact"].get<std::uint64_t>();
        bots_.reset();
    }

private:
    Mode any_mode() { return soaked_modes[rng_.next() % soaked_modes.size()]; }

    PartyOptions party_options() {
        const bool cup = rng_.chance(70);
        return {.mode = any_mode(),
                .map = rng_.chance(50) ? built_in_maps()[rng_.next() % built_in_maps().size()].name : "",
                .speed = all_speeds[rng_.next() % all_speeds.size()],
                .round_length = shortest_party_round,
                .teams = static_cast<std::uint8_t>(rng_.chance(50) ? 2 : 0),
                .wins = 2,
                .rounds = static_cast<std::uint8_t>(cup ? 3 : 0),
                .mixed = cup,
                .fitted = cup,
                .pickups = true};
    }

    [[nodiscard]] bool on_tcp() const { return scheme_ == websocket_scheme; }

    void start_bots(const std::string& room) {
        const std::string address = std::string{scheme_} + to_string(on_tcp() ? server_ : relay_.address());
        bots_.emplace(std::vector<std::string>{program("snake-bot"), address, "--name", name_, "--count",
                                               std::to_string(group_size), "--room", room, "--json"});
    }

    // The relay carries only UDP. WebSocket players are stopped instead, as a page is when its phone is locked.
    void begin_outage(Time now, const Process& bots) {
        const Duration length = rng_.between(200, 12'000) * 1ms;
        if (on_tcp()) {
            bots.signal(SIGSTOP);
            wakes_at_ = now + length;
        } else {
            link_.cut(static_cast<Way>(rng_.below(3)), now, length);
            if (rng_.chance(50)) link_.change_address();
        }
        next_outage_ = now + (rng_.between(20, 90) * 1s);
    }

    Address server_;
    std::string_view scheme_;
    bool in_party_;
    std::string name_;
    Rng rng_;
    SimulatedLink link_;
    Relay relay_;
    std::optional<SleepyLeader> leader_;
    std::optional<Process> bots_;
    Time leaves_at_;
    Time next_outage_;
    Time wakes_at_ = Time::max();
};

// Reads the log until the server stops. A round's line has a part such as `; 2. "soak4 7" score 41` for each place.
Results results_in_log(Process& server, std::chrono::seconds patience) {
    Results results;
    const auto note = [&](const std::string& line) {
        std::istringstream parts{line};
        for (std::string part; std::getline(parts, part, ';');) {
            std::string place;
            std::string name;
            std::string label;
            std::uint32_t score = 0;
            std::istringstream words{part};
            if (words >> place >> std::quoted(name) >> label >> score && name.starts_with(name_prefix))
                results.emplace(name, score);
        }
        return line.ends_with(" info stopped");
    };
    server.await_line(note, patience);
    return results;
}

Results results_in_history(const Hosted& server) {
    Process scores{{program("snake-server"), "scores", "--history", "--json", "--data-dir", server.data_folder()}};
    Results results;
    for (const auto& row : nlohmann::json::parse(scores.await_line("[")))
        results.emplace(row["name"].get<std::string>(), row["score"].get<std::uint32_t>());
    return results;
}

Sums play(Hosted& server, std::chrono::minutes length) {
    Sums sums;
    std::list<Group> groups;
    for (int number = 1; number <= group_count; ++number) groups.emplace_back(server.address(), number);
    fmt::print("| Minute | Server, MiB |\n|---|---|\n");
    const Time start = Clock::now();
    for (auto minute = 1min; minute <= length; ++minute) {
        for (; Clock::now() < start + minute; std::this_thread::sleep_for(5ms)) {
            for (Group& group : groups) group.advance(Clock::now(), start + length, sums);
        }
        fmt::print("| {} | {:.1f} |\n", minute.count(), resident_mebibytes_of(server.process().id()));
        static_cast<void>(std::fflush(stdout));
    }
    for (Group& group : groups) group.finish(sums);
    const Hosted::Metrics metrics = server.metrics();
    sums["desyncs"] += static_cast<std::uint64_t>(metrics.at("snake_desyncs_total"));
    sums["failed_rooms"] = static_cast<std::uint64_t>(metrics.at("snake_failed_rooms_total"));
    return sums;
}

bool soak(std::chrono::minutes length) {
    Hosted server{3 * group_count * group_size};  // a leave that is lost holds its seat for a while
    auto log = std::async(std::launch::async, results_in_log, std::ref(server.process()), length + test_patience);
    Sums sums;
    try {
        sums = play(server, length);
    } catch (const std::exception&) {
        server.process().signal(SIGTERM);  // which ends the log's reader
        throw;
    }
    server.process().signal(SIGTERM);

    const Results logged = log.get();
    const bool exited_cleanly = server.process().await_exit() == 0;
    Results lost;
    std::ranges::set_difference(logged, results_in_history(server), std::inserter(lost, lost.end()));
    // A stay with no turn and no score is not stored, and the log does not tell who turned.
    sums["zeros_not_stored"] = std::erase_if(lost, [](const auto& result) { return result.second == 0; });
    for (const auto& [name, score] : lost) fmt::print("Lost: {} of {}\n", score, name);
    sums["scores"] = logged.size();
    sums["lost_scores"] = lost.size();
    fmt::print("\n{}\n", nlohmann::json(sums).dump());
    return exited_cleanly && sums["desyncs"] == 0 && sums["failed_rooms"] == 0 && !logged.empty() && lost.empty();
}

}  // namespace
}  // namespace snake

int main(int argc, char** argv) {
    try {
        return snake::soak(std::chrono::minutes{argc > 1 ? std::stoi(argv[1]) : 20}) ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "bench-soak: {}\n", error.what());
        return 1;
    }
}
