// The ENet adapter on its own.
#include <doctest/doctest.h>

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

    int connects = 0;
    std::vector<PeerId> peers;
};

}  // namespace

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
