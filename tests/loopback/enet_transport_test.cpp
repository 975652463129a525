// The ENet adapter on its own.
#include <doctest/doctest.h>
#include <enet/enet.h>

#include "shared/platform/enet/enet_transport.hpp"
#include "shared/platform/enet/udp_listener.hpp"
#include "tests/support/process.hpp"

namespace snake {
namespace {

struct Host final : TransportListener {
    void on_datagram(Address /*from*/, ByteView /*datagram*/) override {}
    bool admits(Address /*from*/, std::uint32_t /*cookie*/) override { return ++connects > 0; }
    [[nodiscard]] int most_peers_per_ip() const override { return 3; }
    void on_connect(PeerId peer, Address /*from*/) override { peers.push_back(peer); }
    void on_disconnect(PeerId peer) override { std::erase(peers, peer); }
    void on_packet(PeerId /*peer*/, Channel /*channel*/, ByteView packet) override {
        packets.emplace_back(packet.begin(), packet.end());
    }

    int connects = 0;
    std::vector<PeerId> peers;
    std::vector<Bytes> packets;
};

struct EnetPair {
    EnetPair() {
        client->connect(server.address(), 0);
        await([&] { return !host.peers.empty() && !guest.peers.empty(); });
    }

    void await(const std::function<bool()>& done) {
        for (const auto deadline = std::chrono::steady_clock::now() + test_patience; !done();) {
            if (std::chrono::steady_clock::now() > deadline) FAIL("what the test awaits did not happen");
            client->poll(guest);
            server.poll(host);
        }
    }

    Host host;
    Host guest;
    UdpListener server{{loopback_ip, 0}};
    std::unique_ptr<Transport> client = open_enet();
};

}  // namespace

TEST_CASE_FIXTURE(EnetPair, "ENet reads batched packets, which share datagrams and arrive ahead of a close") {
    server.flush();
    const std::uint64_t before = server.traffic().datagrams_sent;
    const std::vector packets{Bytes(1, 1), Bytes(600, 2), Bytes(600, 3), Bytes(1190, 4)};
    for (const Bytes& packet : packets) server.send(host.peers.at(0), Channel::unreliable, packet);
    server.close(host.peers.at(0));
    CHECK(server.traffic().datagrams_sent == before + 3);
    await([&] { return guest.packets.size() == packets.size() || guest.peers.empty(); });
    CHECK(guest.packets == packets);
}

TEST_CASE_FIXTURE(EnetPair, "ENet gives a silent peer a minute, so that the game's own timers decide") {
    const auto pass_seconds = [&](int seconds) {
        for (; seconds > 0; --seconds) {
            enet_time_set(enet_time_get() + 1000);
            server.poll(host);
        }
    };
    server.send(host.peers.at(0), Channel::reliable, Bytes{1});
    pass_seconds(50);
    CHECK(host.peers.size() == 1);
    pass_seconds(600);
    CHECK(host.peers.empty());
}

TEST_CASE("one address gets only so many peers, even if they are closing") {
    const auto listening = std::make_unique<UdpListener>(Address{loopback_ip, 0});
    Host host;
    Host guest;
    std::vector<std::unique_ptr<Transport>> callers;
    const auto call_until = [&](const auto& done) {
        Transport& caller = *callers.emplace_back(open_enet());
        caller.connect(listening->address(), 0);
        for (const auto deadline = std::chrono::steady_clock::now() + test_patience; !done();) {
            if (std::chrono::steady_clock::now() > deadline) FAIL("the connect never arrived");
            caller.poll(guest);
            listening->poll(host);
        }
    };
    for (std::size_t count = 1; count <= 3; ++count) call_until([&] { return host.peers.size() == count; });

    // The callers no longer answer, so their peers linger. The next must send its connect a second time.
    for (const PeerId peer : host.peers) listening->close(peer);
    const int before = host.connects;
    call_until([&] { return host.connects >= before + 2 || host.peers.size() > 3; });
    CHECK(host.peers.size() == 3);
}

}  // namespace snake
