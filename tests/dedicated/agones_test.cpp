#include "server/dedicated/agones.hpp"

#include <csignal>

#include <doctest/doctest.h>

#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

// Answers as the Agones sidecar does, and notes each request.
class StandInSidecar {
public:
    HttpReply answer(const HttpRequest& request) {
        const std::scoped_lock lock{mutex_};
        requests_ += request.method + " " + request.path + " " + request.json + "\n";
        if (request.path == "/allocate") allocated = true;
        if (request.method == "PATCH" && !has_counter) return {HttpStatus::failed, R"({"code":2})"};
        if (request.path != "/gameserver") return {HttpStatus::ok, "{}"};
        return {HttpStatus::ok, allocated ? R"({"status":{"state":"Allocated"}})" : R"({"status":{"state":"Ready"}})"};
    }

    int count(std::string_view part) const {
        const std::scoped_lock lock{mutex_};
        int found = 0;
        for (auto at = requests_.find(part); at != std::string::npos; at = requests_.find(part, at + 1)) ++found;
        return found;
    }

    bool allocated = false;
    bool has_counter = true;

private:
    mutable std::mutex mutex_;
    std::string requests_;
};

struct ReporterBench {
    StandInSidecar sidecar;
    bool up = true;
    int warnings = 0;
    Time start;
    AgonesReporter reporter{
        [this](const HttpRequest& request) { return up ? std::optional{sidecar.answer(request)} : std::nullopt; },
        [this](Severity severity, std::string_view /*line*/) { warnings += severity == Severity::warning ? 1 : 0; },
        60s};
};

TEST_CASE_FIXTURE(ReporterBench, "a late sidecar is waited for, and an unused server stays ready") {
    up = false;
    for (int beat = 0; beat < 3; ++beat) CHECK(reporter.report(0, start));
    up = true;
    CHECK(reporter.report(0, start + 1h));
    CHECK(reporter.report(0, start + 2h));
    CHECK(warnings == 1);
    CHECK(sidecar.count("POST /ready {}") == 1);
    CHECK(sidecar.count("POST /health {}") == 2);
    CHECK(sidecar.count("/allocate") == 0);
}

TEST_CASE_FIXTURE(ReporterBench, "a refused count is not sent again") {
    sidecar.has_counter = false;
    for (const std::size_t players : {3U, 3U, 3U, 4U}) reporter.report(players, start);
    CHECK(sidecar.count("PATCH") == 2);
    CHECK(warnings == 1);
}

TEST_CASE_FIXTURE(ReporterBench, "a server that a matchmaker allocated is done when it has been empty long enough") {
    sidecar.allocated = true;
    CHECK(reporter.report(0, start + 1h));
    CHECK(reporter.report(1, start + 1h + 59s));
    CHECK(reporter.report(0, start + 1h + 118s));
    CHECK_FALSE(reporter.report(0, start + 1h + 119s));
    CHECK(sidecar.count("/allocate") == 0);
}

TEST_CASE("a game that has ended is not reported as stalled") {
    StandInSidecar sidecar;
    const HttpServer web{Address{loopback_ip, 0}, 1,
                         [&](const HttpRequest& request) { return sidecar.answer(request); }};
    const TempFolder folder;
    LiveServer server{folder.path(), {}, {"AGONES_SDK_HTTP_PORT=" + std::to_string(web.port())}};
    server.join({});  // it is not advanced again, so the server's farewell to it lasts over a health report
    server.process.signal(SIGTERM);
    CHECK(server.process.await_exit() == 0);
    CHECK(sidecar.count("POST /shutdown") == 1);
    CHECK_FALSE(holds(server.process.output(), "stalled"));
}

TEST_CASE("under Agones the server reports ready, health, players and shutdown") {
    StandInSidecar sidecar;
    const HttpServer web{Address{loopback_ip, 0}, 1,
                         [&](const HttpRequest& request) { return sidecar.answer(request); }};
    const TempFolder folder;
    LiveServer server{
        folder.path(), {"--set", "agones.empty_seconds=1"}, {"AGONES_SDK_HTTP_PORT=" + std::to_string(web.port())}};
    Guest& guest = server.join({.name = "Ann"});
    server.guests.await([&] { return sidecar.count("POST /allocate {}") > 0; });
    CHECK(sidecar.count(R"(PATCH /v1beta1/counters/players {"count":"1"})") > 0);  // a slow answer is a repeat

    guest.client.leave();
    server.guests.await([&] { return sidecar.count("POST /shutdown {}") == 1; });
    CHECK(server.process.await_exit() == 0);
    CHECK(sidecar.count("POST /ready {}") > 0);
    CHECK(sidecar.count("POST /health {}") >= 2);
}

}  // namespace
}  // namespace snake
