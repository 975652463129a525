#include <csignal>
#include <future>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "server/dedicated/metrics.hpp"
#include "server/dedicated/routes.hpp"
#include "shared/platform/enet/udp_listener.hpp"
#include "tests/dedicated/live_server.hpp"
#include "tests/dedicated/tcp_caller.hpp"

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

    CHECK(server.metric("snake_players") == 2);
    server.guests.await([&] { return server.metric("snake_bots") == 4; });  // they come with a room's first tick
    CHECK(server.metric(R"(snake_rooms{mode="arena"})") == 2);
    CHECK(server.metric("snake_sent_bytes_total") > 0);
    CHECK(server.metric("snake_tick_duration_seconds_count") > 0);

    CHECK(nlohmann::json::parse(server.get("/scores?mode=arena&day=2026-01-31").body).is_array());
    CHECK(server.get("/scores?mode=x").status == HttpStatus::bad_request);
    CHECK(server.get("/scores?day=2026-02-31").status == HttpStatus::bad_request);
    CHECK(server.get("/drain").status == HttpStatus::not_found);
}

TEST_CASE("an oversized or malformed request is refused with its reason") {
    const TempFolder folder;
    const LiveServer server{folder.path()};
    const auto answer_to = [&](const std::string& request) {
        TcpCaller caller{server.http};
        caller.write(request);
        return caller.read_to_end();
    };
    const std::string filler(100'000, 'a');
    const std::string post = "POST /status HTTP/1.1\r\n";
    CHECK(holds(answer_to("GET / HTTP/1.1\r\nX: " + filler + "\r\n\r\n"), "headers are too long: at most 16384 bytes"));
    CHECK(answer_to("GET /" + filler + " HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 431"));
    CHECK(answer_to(post + "Content-Length: 100000\r\n\r\n" + filler).starts_with("HTTP/1.1 413"));
    CHECK(answer_to(post + "Transfer-Encoding: chunked\r\n\r\n186a0\r\n" + filler).starts_with("HTTP/1.1 413"));
    CHECK(answer_to(post + "\r\n" + filler).starts_with("HTTP/1.1 405"));  // with no length there is no body
    CHECK(answer_to("\x16\x03\x01 hello\r\n\r\n").starts_with("HTTP/1.1 400"));
    CHECK(answer_to("HEAD /healthz HTTP/1.0\r\n\r\n").ends_with("\r\n\r\n"));
    CHECK(server.get("/healthz").body == "ok\n");
}

TEST_CASE("callers who never finish a request hold up neither others nor the exit") {
    const TempFolder folder;
    LiveServer server{folder.path()};
    std::vector<TcpCaller> dawdlers;
    const auto dawdle = [&](Address port, int count) {
        for (; count > 0; --count) dawdlers.emplace_back(port, ipv4(0x7F000002)).write("GET /healthz HTTP/1.1\r\n");
    };
    TcpCaller patient{server.http};
    dawdle(server.http, 2 * HttpServer::most_connections);
    CHECK(server.get("/healthz").status == HttpStatus::ok);

    // It is the oldest connection, and is still open: so the others were not simply waited out.
    patient.write("GET /healthz HTTP/1.1\r\n\r\n");
    CHECK(patient.read_until("ok\n").starts_with("HTTP/1.1 200"));

    dawdle(server.http, 60);
    dawdle(server.game, 60);
    server.process.signal(SIGTERM);
    CHECK(server.process.await_exit() == 0);
}

TEST_CASE("an admin command that is far too long is told so") {
    const TempFolder folder;
    LiveServer server{folder.path()};
    for (const std::size_t size : {201U, 100'000U}) {
        const Finished said = server.admin({"say", std::string(size, '%')});
        CHECK(said.status == 1);
        CHECK(holds(said.output, "too long"));
    }
    CHECK(holds(server.admin({"say", "1+1 & 50% = ?"}).output, "1+1 & 50% = ?"));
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
