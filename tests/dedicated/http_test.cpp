#include <future>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "server/dedicated/metrics.hpp"
#include "server/dedicated/routes.hpp"
#include "shared/platform/enet/udp_listener.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

TEST_CASE("HTTP tells of players and rooms, but never an unlisted room's name") {
    const TempFolder folder;
    LiveServer server{folder.path(), {"--set", R"(server.name=A "B" \C)", "--set", "room.bots=3"}};
    CHECK(server.get("/healthz").status == HttpStatus::ok);
    CHECK(server.metric("snake_ticks_total") == 0);
    server.join({.name = "Ann"});
    server.join({.name = "Bob\"}\nforged", .room = "hideout"});

    const auto status = nlohmann::json::parse(server.get("/status").body);
    CHECK(status["name"] == R"(A "B" \C)");
    CHECK(status["players"] == 2);
    CHECK(status["rooms"][0]["name"] == "arena");
    CHECK(status["rooms"][1]["name"].is_null());
    for (const char* path : {"/status", "/metrics", "/scores"}) CHECK_FALSE(holds(server.get(path).body, "hideout"));
    CHECK(holds(server.process.await_line("hideout"), R"(player 2 "Bob\"} forged" joined)"));

    CHECK(server.metric("snake_netcodeers") == 2);
    server.party.await([&] { return server.metric("snake_bots") == 4; });  // they come with a room's first tick
    CHECK(server.metric(R"(snake_rooms{mode="arena"})") == 2);
    CHECK(server.metric("snake_sent_bytes_total") > 0);
    CHECK(server.metric("snake_tick_duration_seconds_count") > 0);

    CHECK(nlohmann::json::parse(server.get("/scores?mode=arena&day=2026-01-31").body).is_array());
    CHECK(server.get("/scores?mode=x").status == HttpStatus::bad_request);
    CHECK(server.get("/scores?day=2026-02-31").status == HttpStatus::bad_request);
    CHECK(server.get("/drain").status == HttpStatus::not_found);
}

TEST_CASE("every counter is exported once, and buckets are cumulative") {
    std::array<std::uint64_t, sizeof(Counters) / sizeof(std::uint64_t)> values{};
    for (std::size_t field = 0; field < values.size(); ++field) values[field] = 7001 + field;
    ServerStats stats{.counters = std::bit_cast<Counters>(values)};
    for (const int milliseconds : {1, 5, 6}) stats.tick_lateness.add(std::chrono::milliseconds{milliseconds});

    const std::string text = metrics_text(stats, 0);
    for (const std::uint64_t value : values) CHECK(holds(text, " " + std::to_string(value) + "\n"));
    CHECK(holds(text, "snake_tick_lateness_seconds_bucket{le=\"0.005\"} 2\n"));
    CHECK(holds(text, "snake_tick_lateness_seconds_bucket{le=\"+Inf\"} 3\n"));
}

TEST_CASE("promtool accepts /metrics" * doctest::skip(SNAKE_HAS_PROMTOOL == 0)) {
    const TempFolder folder;
    LiveServer server{folder.path()};
    server.join({});
    Process promtool{{"promtool", "check", "metrics"}};
    promtool.write(server.get("/metrics").body);
    promtool.close_input();
    CHECK(promtool.await_exit() == 0);
    CHECK(promtool.output() == "");
}

TEST_CASE("/healthz fails while the game thread is stalled, and recovers") {
    const TempFolder folder;
    const Config config;
    const auto socket = std::make_unique<UdpListener>(Address{loopback_ip, 0});
    Log log;
    DedicatedServer dedicated{{}, config, *socket, folder.path(), log, [] {}};

    std::promise<void> stalled;
    std::promise<void> released;
    const auto stall = [&](Server& /*server*/) {
        stalled.set_value();
        released.get_future().wait();
    };
    const std::jthread staller{[&] { dedicated.game().call(stall); }};
    stalled.get_future().wait();
    CHECK(answer_http({.path = "/healthz"}, dedicated).status == HttpStatus::unavailable);
    released.set_value();
    CHECK(answer_http({.path = "/healthz"}, dedicated).status == HttpStatus::ok);
}

}  // namespace
}  // namespace snake
