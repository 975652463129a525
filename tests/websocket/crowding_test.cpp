// A real server whose web port is full, or stands behind a proxy that is set up wrongly.
#include <doctest/doctest.h>

#include "shared/platform/files.hpp"
#include "shared/platform/routes.hpp"
#include "tests/dedicated/live_server.hpp"
#include "tests/dedicated/tcp_caller.hpp"
#include "tests/websocket/raw_websocket.hpp"

namespace snake {
namespace {

std::string status_of_upgrade(TcpCaller& caller, const std::string& headers) {
    caller.write(upgrade_request(headers));
    return caller.read_until("\r\n\r\n").substr(9, 3);
}

TEST_CASE("silent sockets make room for a new player, who loses no place to later ones, and the log says so") {
    const TempFolder folder;
    constexpr int places = 64;  // half of the open files
    Process server{{"prlimit", "--nofile=128", program("snake-server"), "--bind", "127.0.0.1", "--port", "0",
                    "--data-dir", folder.path(), "--set", "web.trusted_proxies=127.0.0.1"}};
    const Address game = address_in(server.await_line("listening on"));
    std::list<TcpCaller> silent;
    Guests guests;
    const auto crowd_in = [&] {
        for (int count = 0; count < places + 1; ++count) {
            const std::string from = "X-Forwarded-For: 2001:db8:0:" + std::to_string(silent.size()) + "::1\r\n";
            REQUIRE(status_of_upgrade(silent.emplace_back(game), from) == "101");
            guests.await([] { return true; });
        }
    };
    crowd_in();
    CHECK(holds(server.await_line("the web port is full"), "2001:db8::"));

    const std::vector<Route> routes = find_routes(parse_address("ws://" + to_string(game)));
    Guest& ann = guests.join(routes, {KeyPair::generate(), join_of({.name = "Ann"})});
    guests.await([&] { return ann.client.stats().ticks > 0; });
    TcpCaller neighbour{game};
    REQUIRE(status_of_upgrade(neighbour, "X-Forwarded-For: 192.0.2.7\r\n") == "101");

    crowd_in();
    neighbour.write(std::string{"\x89\x80\0\0\0\0", 6});  // a ping
    CHECK(holds(neighbour.read_until("\x8A"), "\x8A"));
    guests.await([&, before = ann.client.stats().ticks] { return ann.client.stats().ticks > before + 3; });
    CHECK(ann.client.stats().resumes == 0);
}

TEST_CASE("a proxy's mistake is named in the log, and to the page that asks") {
    const TempFolder folder;
    LiveServer server{folder.path()};
    const auto get = [&](const HttpRequest& request) {
        return send_request(server.game, request, test_patience).value();
    };

    get({.path = "/play", .headers = {{"sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="}}});
    CHECK(holds(server.process.await_line("a proxy keeps browsers out"), "Upgrade"));

    const HttpReply refusal = get({.path = "/check", .query = {{"origin", "https://snake.example.org"}}});
    CHECK(refusal.status == HttpStatus::forbidden);
    CHECK(holds(refusal.body, "Host header"));
    CHECK(holds(server.process.await_line("a browser was refused"), R"("https://snake.example.org")"));

    TcpCaller page{server.game};
    page.write("GET /check?origin=http://snake HTTP/1.1\r\nHost: snake\r\n\r\n");
    CHECK(holds(page.read_until("\r\n"), "200"));

    TcpCaller proxy{server.game};
    CHECK(status_of_upgrade(proxy, "X-Forwarded-For: 192.0.2.7\r\n") == "101");
    CHECK(holds(server.process.await_line("a proxy is not trusted"), "web.trusted_proxies"));
}

}  // namespace
}  // namespace snake
