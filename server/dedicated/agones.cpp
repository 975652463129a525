#include "server/dedicated/agones.hpp"

#include <condition_variable>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace snake {
namespace {

constexpr std::chrono::seconds agones_beat{1};
constexpr std::chrono::seconds sidecar_patience{2};

// A stalled game sends no health report, so Agones replaces the server.
void beat(AgonesReporter& reporter, DedicatedServer& dedicated) {
    try {
        const ServerStats stats = dedicated.game().stats();
        if (reporter.report(stats.players, std::chrono::steady_clock::now())) return;
        dedicated.log().info("Agones: everyone has left, so the server is done");
        dedicated.game().call([](Server& server) { server.drain(); });
    } catch (const Stalled& stalled) {
        if (dedicated.game().stopping()) return;
        dedicated.log().warn(fmt::format("Agones: no health report, since {}", stalled.what()));
    }
}

}  // namespace

std::optional<Address> agones_sidecar() {
    const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
    if (port == nullptr || *port == '\0') return std::nullopt;
    try {
        return Address{loopback_ip, parse_address(fmt::format("localhost:{}", port)).port};
    } catch (const std::invalid_argument&) {
        throw ConfigError{"AGONES_SDK_HTTP_PORT must be a number from 1 to 65535, not " + quote(port)};
    }
}

bool AgonesReporter::report(std::size_t players, Time now) {
    if (!ready_) {
        ready_ = post("/ready");
        if (!ready_) return true;
        log_(Severity::info, "Agones: ready");
    }
    if (!allocated_ || players > 0) needed_at_ = now;
    if (!post("/health")) return true;
    report_players(players);

    // Players may join with no matchmaker. The server then allocates itself, or Agones could scale it down in mid-game.
    if (!allocated_ && (allocated_by_others() || (players > 0 && post("/allocate")))) {
        allocated_ = true;
        log_(Severity::info, "Agones: allocated");
    }
    return empty_time_ == Duration::zero() || now - needed_at_ < empty_time_;
}

void AgonesReporter::report_shutdown() { post("/shutdown"); }

bool AgonesReporter::post(const std::string& path) {
    const auto reply = send_({.method = "POST", .path = path, .json = "{}"});
    const bool taken = reply && reply->status == HttpStatus::ok;
    if (std::exchange(answering_, taken) && !taken) {
        log_(Severity::warning, fmt::format("Agones: the sidecar {} {}", reply ? "refused" : "did not answer", path));
    }
    return taken;
}

// A count that was refused would be refused again, so only a lost request is repeated.
void AgonesReporter::report_players(std::size_t players) {
    if (counted_ == players) return;
    const auto reply = send_(
        {.method = "PATCH", .path = "/v1beta1/counters/players", .json = fmt::format(R"({{"count":"{}"}})", players)});
    if (!reply) return;
    counted_ = players;
    const bool refused = reply->status != HttpStatus::ok;
    if (!std::exchange(count_refused_, refused) && refused) {
        log_(Severity::warning, fmt::format("Agones: the sidecar refused a count of {}; the Fleet needs a counter "
                                            "\"players\" with the capacity of server.max_players",
                                            players));
    }
}

bool AgonesReporter::allocated_by_others() const {
    const auto reply = send_({.path = "/gameserver"});
    const auto server = nlohmann::json::parse(reply ? reply->body : "", nullptr, false);
    const nlohmann::json::json_pointer state{"/status/state"};
    return server.contains(state) && server[state] == "Allocated";
}

std::jthread report_to_agones(Address sidecar, DedicatedServer& dedicated, std::chrono::seconds empty_time) {
    return std::jthread{[sidecar, &dedicated, empty_time](const std::stop_token& stop) {
        AgonesReporter reporter{
            [&](const HttpRequest& request) { return send_request(sidecar, request, sidecar_patience); },
            std::bind_front(&Log::write, &dedicated.log()), empty_time};
        std::mutex mutex;
        std::unique_lock lock{mutex};
        std::condition_variable_any pause;
        while (!stop.stop_requested()) {
            beat(reporter, dedicated);
            pause.wait_for(lock, stop, agones_beat, [] { return false; });
        }
        reporter.report_shutdown();
    }};
}

}  // namespace snake
