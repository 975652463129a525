// The WebSocket transport against callers that break its rules.
#include <thread>

#include <doctest/doctest.h>

#include "server/runtime/game_port.hpp"
#include "shared/protocol/messages.hpp"
#include "tests/dedicated/live_server.hpp"
#include "tests/dedicated/tcp_caller.hpp"
#include "tests/websocket/raw_websocket.hpp"

namespace snake {
namespace {

// A port, and a listener that admits the cookie "good" and notes what it hears.
struct PortBench : TransportListener {
    void on_datagram(Address from, ByteView datagram) override { port.send_datagram(from, datagram); }
    bool admits(Address /*from*/, std::uint32_t cookie) override { return cookie == 0x646F6F67; }
    [[nodiscard]] int most_peers_per_ip() const override { return 2; }
    void on_connect(PeerId peer, Address /*from*/) override { peers.push_back(peer); }
    void on_packet(PeerId /*peer*/, Channel /*channel*/, ByteView /*packet*/) override { ++packets; }
    void on_disconnect(PeerId /*peer*/) override { ++disconnects; }

    void await(const std::function<bool()>& condition) {
        Guests{}.await([&] {
            port.poll(*this);
            return condition();
        });
    }

    TcpCaller upgraded(const std::string& headers = {}, const std::string& status = "101") {
        port.poll(*this);
        TcpCaller caller{port.address()};
        caller.write(upgrade_request(headers));
        CHECK(caller.read_until("\r\n\r\n").substr(9, 3) == status);
        return caller;
    }

    TcpCaller connected() {
        TcpCaller caller = upgraded();
        caller.write(client_frame(MessageKind::connect, "good"));
        await([&, before = peers.size()] { return peers.size() > before; });
        return caller;
    }

    GamePort port{{loopback_ip, 0}, {.trusted_proxies = {Subnet{loopback_ip}}}};
    std::vector<PeerId> peers;
    int packets = 0;
    int disconnects = 0;
};

TEST_CASE_FIXTURE(PortBench, "an upgrade is refused for another site's page, and past the limit of its address") {
    upgraded("Origin: http://other.example\r\n", "403");
    const auto from = [](const std::string& ip) { return "Origin: http://snake\r\nX-Forwarded-For: " + ip + "\r\n"; };
    const std::array held{upgraded(from("2001:db8::1")), upgraded(from("2001:db8::2"))};
    upgraded(from("2001:db8::3"), "429");
    upgraded(from("2001:db8:0:1::3"));
    CHECK(send_request(port.address(), {.path = "/play"}, test_patience).value().status ==
          HttpStatus::upgrade_required);
}

TEST_CASE_FIXTURE(PortBench, "a message that breaks the framing ends the connection") {
    const std::string text_frame = "\x81" + client_frame(MessageKind::reliable, "a").substr(1);
    for (const std::string& frame :
         {client_frame(MessageKind{9}, "a"), client_frame(MessageKind::connect, "good"), text_frame,
          client_frame(MessageKind::reliable, std::string(max_client_packet_bytes + 1, 'a'))}) {
        TcpCaller caller = connected();
        caller.write(frame);
        caller.read_to_end();
        caller.hang_up();
        await([&] { return disconnects == std::ssize(peers); });
    }
    CHECK(packets == 0);
    CHECK_FALSE(port.busy());
}

TEST_CASE_FIXTURE(PortBench, "nothing is delivered before a connect with the right cookie") {
    TcpCaller early = upgraded();
    early.write(client_frame(MessageKind::reliable, "a") + client_frame(MessageKind::connect, "good"));
    early.read_to_end();
    TcpCaller forged = upgraded();
    forged.write(client_frame(MessageKind::connect, "evil") + client_frame(MessageKind::reliable, "a"));
    await([&] { return port.traffic().datagrams_received == 2; });
    CHECK(holds(forged.read_until("\x88"), "\x88"));  // a close frame
    CHECK((peers.empty() && packets == 0));
}

TEST_CASE_FIXTURE(PortBench, "a peer that does not read misses updates, and is dropped when reliable data piles up") {
    TcpCaller caller = connected();
    const Bytes keyframe(max_server_packet_bytes, 'k');
    port.send(peers[0], Channel::reliable, keyframe);
    port.send(peers[0], Channel::unreliable, Bytes(5, 's'));
    port.send(peers[0], Channel::reliable, Bytes(5, 'e'));
    port.flush();
    CHECK_FALSE(holds(caller.read_until("eeeee"), "sssss"));

    for (int count = 0; count < 32; ++count) port.send(peers[0], Channel::reliable, keyframe);
    await([&] { return disconnects == 1; });
    CHECK_FALSE(port.busy());
}

TEST_CASE_FIXTURE(PortBench, "a burst is read at a limited rate, and none of it is lost") {
    const TcpCaller caller = connected();
    std::string burst;
    for (int count = 0; count < 160; ++count) burst += client_frame(MessageKind::unreliable, "a");
    const Time start = Time::clock::now();
    caller.write(burst);
    await([&] { return packets == 160; });
    CHECK(Time::clock::now() - start >= Ticks{8});
}

TEST_CASE_FIXTURE(PortBench, "pongs and empty fragments are read at a limited rate too") {
    const std::string pong{"\x8A\x80\0\0\0\0", 6};
    const std::string first_fragment = "\x02" + client_frame(MessageKind::unreliable, "a").substr(1);
    const std::string fragment = std::string(1, '\0') + pong.substr(1);
    const std::string last_fragment = "\x80" + pong.substr(1);
    std::string flood = first_fragment;
    while (flood.size() < 3 * max_client_bytes_per_second) flood += pong + fragment;
    const TcpCaller caller = connected();
    const Time start = Time::clock::now();
    caller.write(flood + last_fragment);
    await([&] { return packets == 1; });
    CHECK(Time::clock::now() - start >= std::chrono::seconds{1});
}

TEST_CASE_FIXTURE(PortBench, "callers that never finish a request, or never connect, are dropped in the end") {
    TcpCaller slow{port.address()};
    slow.write("GET / HTTP/1.1\r\n");
    TcpCaller idle = upgraded();
    CHECK(slow.read_to_end().empty());
    CHECK(idle.read_to_end().ends_with("\r\n\r\n"));
}

}  // namespace
}  // namespace snake
