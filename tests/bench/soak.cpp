// bench-soak [MINUTES]: 200 bots play on a real server through faulty relays, with joins, leaves and outages.
// It fails on a desync or a crash, and prints the server's memory as it goes.
#include <csignal>
#include <list>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/bench/hosted.hpp"
#include "tests/loopback/relay.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Sums = std::map<std::string, std::uint64_t>;

constexpr int party_count = 20;
constexpr int party_size = 10;

// Ten bots on one bad line. After a while they leave, and ten others come.
class Party {
public:
    Party(Address server, std::uint64_t seed)
        : rng_{seed},
          line_{{.delay = rng_.between(5, 100) * 1ms,
                 .jitter = 10ms,
                 .loss_per_mille = rng_.below(100),
                 .duplicates_per_mille = 10,
                 .blackout_spacing = 20s},
                seed},
          relay_{server.port, line_} {}

    void advance(Time now, Time end, Sums& sums) {
        relay_.pump(now);
        if (now >= leaves_at_ && end - now > 30s) {  // any later, and the next ten might not be in by the end
            finish(sums);
            const std::string room{std::array{"arena", "arena", "survival", "tron"}[rng_.next() % 4]};
            bots_.emplace(std::vector<std::string>{program("snake-bot"), to_string(relay_.address()), "--count",
                                                   std::to_string(party_size), "--room", room, "--json"});
            leaves_at_ = now + (rng_.between(40, 400) * 1s);
            next_outage_ = now + (rng_.between(10, 60) * 1s);
        }
        if (now >= next_outage_ && leaves_at_ - now > 20s) {
            line_.cut(static_cast<Way>(rng_.below(3)), now, rng_.between(200, 12'000) * 1ms);
            if (rng_.chance(50)) line_.change_address();
            next_outage_ = now + (rng_.between(20, 90) * 1s);
        }
    }

    void finish(Sums& sums) {
        if (!bots_) return;
        bots_->signal(SIGTERM);
        const auto totals = nlohmann::json::parse(bots_->await_line("\"joined\""));
        if (bots_->await_exit() != 0) throw std::runtime_error{"a party failed: " + bots_->output()};
        for (const auto& [name, value] : totals.items()) sums[name] += value.get<std::uint64_t>();
        bots_.reset();
    }

private:
    Rng rng_;
    SimulatedLink line_;
    Relay relay_;
    std::optional<Process> bots_;
    Time leaves_at_;
    Time next_outage_;
};

bool soak(std::chrono::minutes length) {
    Hosted server{2 * party_count * party_size};  // a leave that is lost holds its seat for a while
    std::list<Party> parties;
    for (int seed = 1; seed <= party_count; ++seed) parties.emplace_back(server.address(), seed);

    Sums sums;
    fmt::print("| Minute | Server, MiB |\n|---|---|\n");
    const Time start = Clock::now();
    for (auto minute = 1min; minute <= length; ++minute) {
        for (; Clock::now() < start + minute; std::this_thread::sleep_for(5ms)) {
            for (Party& party : parties) party.advance(Clock::now(), start + length, sums);
        }
        fmt::print("| {} | {:.1f} |\n", minute.count(), resident_mebibytes_of(server.process().id()));
        static_cast<void>(std::fflush(stdout));
    }
    for (Party& party : parties) party.finish(sums);

    const bool agreed = sums["desyncs"] == 0 && server.metrics().at("snake_desyncs_total") == 0;
    server.process().signal(SIGTERM);
    fmt::print("\n{}\n", nlohmann::json(sums).dump());
    return server.process().await_exit() == 0 && agreed;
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
