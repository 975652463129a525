// Real clients on the real server, over WebSocket beside ENet.
#include <csignal>

#include <doctest/doctest.h>

#include "shared/platform/files.hpp"
#include "shared/platform/http/http.hpp"
#include "shared/platform/routes.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

Guest& join_by_websocket(LiveServer& server, const JoinPlan& join) {
    return server.guests.join(find_routes(parse_address("ws://" + to_string(server.game))),
                              {KeyPair::generate(), join_of(join)});
}

TEST_CASE("a WebSocket player and an ENet player share a room, and both hear that the server stops") {
    const TempFolder folder;
    LiveServer server{folder.path()};
    CHECK(holds(server.process.output(), "web on http://" + to_string(server.game) + "\n"));
    Guest& web = join_by_websocket(server, {.name = "Ann"});
    const Guest& udp = server.join({.name = "Bob"});
    web.client.say("hello");
    server.guests.await([&] { return holds(udp.heard, "Ann: hello") && web.client.stats().ticks > 40; });
    CHECK(web.client.stats().desyncs == 0);

    server.process.signal(SIGTERM);
    CHECK(server.guests.await_ending(web).reason() == Reason::shutting_down);
    CHECK(server.guests.await_ending(udp).reason() == Reason::shutting_down);
    CHECK(server.process.await_exit() == 0);
}

TEST_CASE("a leader who sleeps until their connection is gone, and for minutes more, still has the party") {
    const TempFolder folder;
    LiveServer server{folder.path(), {"--set", "lag.seat_seconds=0"}};
    std::vector<const Client*> leaders;
    for (const std::string scheme : {"udp://", "ws://"}) {
        const JoinOptions options{.identity = KeyPair::generate(), .join = {.new_party = PartyOptions{}}};
        const Guest& leader = server.guests.join(find_routes(parse_address(scheme + to_string(server.game))), options);
        leaders.push_back(&leader.client);
    }
    server.process.await_line("did not come back in time");
    server.process.await_line("did not come back in time");
    const auto seat_of = [](const Client* leader) { return leader->welcome().value().session_id; };
    const std::array lapsed{seat_of(leaders[0]), seat_of(leaders[1])};
    server.guests.skip(std::chrono::minutes{5});

    for (const Client* leader : leaders) {
        server.guests.await([&] { return std::ranges::count(lapsed, seat_of(leader)) == 0 || leader->ending(); });
        server.guests.await([&] { return leader->state() != ConnectionState::lost; });
        REQUIRE(leader->state() == ConnectionState::connected);
        server.guests.await([&] { return leader->room().value().party.value().leader == leader->player()->id; });
    }
}

TEST_CASE("the password, the limit of an address and bans hold across both transports") {
    const TempFolder folder;
    LiveServer server{folder.path(), {"--set", "server.password=sesame", "--set", "server.per_address=2"}};
    CHECK(join_by_websocket(server, {.password = "wrong"}).ending().reason() == Reason::password);
    const JoinPlan join{.password = "sesame"};
    REQUIRE(server.join(join).client.welcome());
    const Guest& web = join_by_websocket(server, join);
    REQUIRE(web.client.welcome());
    CHECK(join_by_websocket(server, join).ending().reason() == Reason::full);

    CHECK(server.admin({"ban", "127.0.0.1"}).status == 0);
    CHECK(server.guests.await_ending(web).reason() == Reason::banned);
    CHECK(join_by_websocket(server, join).ending().reason() == Reason::banned);
}

TEST_CASE("a WebSocket whose inputs are often late gets a spare, which carries them") {
    // Of every 8 unreliable packets it sends the first `passed`.
    struct Patchy final : Transport {
        Patchy(std::unique_ptr<Transport> wrapped, const int& share) : real{std::move(wrapped)}, passed{&share} {}
        void poll(TransportListener& listener) override { real->poll(listener); }
        void flush() override { real->flush(); }
        void send_datagram(Address to, ByteView datagram) override { real->send_datagram(to, datagram); }
        void connect(Address to, std::uint32_t cookie) override { real->connect(to, cookie); }
        void send(PeerId peer, Channel channel, ByteView packet) override {
            if (channel == Channel::reliable || count++ % 8 < *passed) real->send(peer, channel, packet);
        }
        void close(PeerId peer) override { real->close(peer); }

        std::unique_ptr<Transport> real;
        const int* passed;
        int count = 0;
    };
    int passed = 2;
    int opened = 0;
    const TempFolder folder;
    LiveServer server{folder.path()};
    Route route = find_routes(parse_address("ws://" + to_string(server.game))).front();
    route.open = [&, open = route.open]() -> std::unique_ptr<Transport> {
        if (++opened > 1) return open();
        return std::make_unique<Patchy>(open(), passed);
    };
    const Client& client = server.guests.join({route}, {KeyPair::generate(), join_of({.name = "Ann"})}).client;
    server.guests.await([&] { return opened == 2; });
    passed = 0;
    const std::uint64_t ticks = client.stats().ticks;
    server.guests.await([&] { return client.stats().ticks > ticks + delta_window.count() + 8; });  // so they were acked
    CHECK(client.stats().resumes == 0);
}

TEST_CASE("a client whose UDP gets no answer falls back on WebSocket, and leaving frees its seat") {
    struct BlackHole final : Transport {
        void poll(TransportListener& /*listener*/) override {}
        void flush() override {}
        void send_datagram(Address /*to*/, ByteView /*datagram*/) override {}
        void send(PeerId /*peer*/, Channel /*channel*/, ByteView /*packet*/) override {}
        void close(PeerId /*peer*/) override {}
    };
    const TempFolder folder;
    LiveServer server{folder.path(), {"--set", "lag.seat_seconds=3600"}};
    std::vector<Route> routes = find_routes(parse_address(link_to(server.game)));
    routes.front().open = [] { return std::make_unique<BlackHole>(); };
    Guest& guest = server.guests.join(routes, {KeyPair::generate(), join_of({.name = "Ann"})});
    CHECK(guest.client.welcome());
    guest.client.leave();
    CHECK(holds(server.process.await_line("left"), "Ann"));
}

TEST_CASE("the game's port serves the page and no monitoring route, and --invite prints its link") {
    const TempFolder folder;
    write_file_atomically(folder / "index.html", "<p>snake");
    LiveServer server{folder.path(), {"--invite", "--set", "web.root=" + folder.path().string()}};
    const auto get = [&](const char* path) { return send_request(server.game, {.path = path}, test_patience).value(); };
    CHECK(get("/?from=chat").body == "<p>snake");
    CHECK(get("/").headers.at("cache-control") == "private, no-cache");
    for (const char* path : {"/metrics", "/status", "/scores", "/healthz", "/server.key"}) {
        CHECK(get(path).status == HttpStatus::not_found);
    }
    CHECK(server.process.await_line("Send this link").ends_with(link_to(server.game)));
    CHECK(holds(server.process.output(), "▄▄▄▄▄"));
}

TEST_CASE("in a container, --invite says how to get a link that friends can reach") {
    const TempFolder folder;
    write_file_atomically(folder / "index.html", "<p>snake");
    LiveServer server{folder.path(), {"--invite", "--set", "web.root=" + folder.path().string()}, {"container=podman"}};
    CHECK(holds(server.process.await_line("this container's own address"), "web.public_url"));
}

TEST_CASE("when its TCP port is taken, the server warns and plays on UDP") {
    const HttpServer squatter{Address{ipv4(0x7F00004D), 0}, 1,
                              [](const HttpRequest& /*request*/) { return HttpReply{}; }};
    const Address address{ipv4(0x7F00004D), squatter.port()};  // an address on which no other test takes UDP ports
    const TempFolder folder;
    Process server{{program("snake-server"), "--bind", to_string(address.ip), "--port", std::to_string(address.port),
                    "--data-dir", folder.path()},
                   {"AGONES_SDK_HTTP_PORT"}};
    CHECK(holds(server.await_line("browsers cannot join"), "already in use"));
    server.await_line("listening on");
    CHECK(Guests{}.join(find_routes(parse_address(to_string(address))), {KeyPair::generate()}).client.welcome());
}

}  // namespace
}  // namespace snake
