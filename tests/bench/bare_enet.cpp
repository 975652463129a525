#include <enet/enet.h>

#include <utility>
#include <vector>

#include "shared/platform/enet/enet_transport.hpp"
#include "tests/bench/bare_servers.hpp"

namespace snake {
namespace {

constexpr std::size_t enet_header_bytes = 10;

// In the same pattern as the game's own adapter.
void drain(ENetHost& host) {
    for (bool more = true; more;) {
        const enet_uint32 before = host.totalReceivedPackets;
        ENetEvent event{};
        int result = enet_host_service(&host, &event, 0);
        more = event.type == ENET_EVENT_TYPE_CONNECT || host.totalReceivedPackets - before >= 256;
        for (; result > 0; result = enet_host_check_events(&host, &event)) {
            if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
            if (event.type != ENET_EVENT_TYPE_CONNECT) continue;
            enet_peer_throttle_configure(event.peer, 5000, 32, 0);
            enet_peer_ping_interval(event.peer, ping_interval_ms);
        }
    }
}

void send_filler(ENetPeer& peer, std::size_t bytes) {
    static const std::vector<std::uint8_t> filler(2048);
    if (peer.state != ENET_PEER_STATE_CONNECTED) return;
    enet_peer_send(&peer, 0,
                   enet_packet_create(filler.data(), bytes - enet_header_bytes, ENET_PACKET_FLAG_UNSEQUENCED));
}

using BareHost = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;

BareHost create_host(const ENetAddress* address, int peers) {
    BareHost host{enet_host_create(address, static_cast<std::size_t>(peers), 2, 0, 0), enet_host_destroy};
    if (!host) throw std::runtime_error{"too few file descriptors for the baseline"};
    return host;
}

}  // namespace

double bare_enet_cpu(BareLoad load, Duration length) {
    enet_initialize();
    const ENetAddress any_port{ENET_HOST_TO_NET_32(loopback_ip.v4()), 0};
    const BareHost server = create_host(&any_port, load.clients);
    enet_socket_set_option(server->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    std::vector<BareHost> clients;
    while (std::ssize(clients) < load.clients)
        enet_host_connect(clients.emplace_back(create_host(nullptr, 1)).get(), &server->address, 2, 0);

    RoundRobin down;
    RoundRobin up;
    const auto serve = [&] {
        drain(*server);
        down.take_turns(load.each_tick(load.messages_down), clients.size(),
                        [&](std::size_t index) { send_filler(server->peers[index], load.bytes_down); });
        enet_host_flush(server.get());
    };
    const auto play = [&] {
        up.take_turns(load.each_tick(load.messages_up), clients.size(),
                      [&](std::size_t index) { send_filler(*clients[index]->peers, load.bytes_up); });
        for (const BareHost& client : clients) drain(*client);  // which also sends
    };
    const double share = cpu_of_ticking(serve, play, length);
    if (std::cmp_not_equal(server->connectedPeers, load.clients))
        throw std::runtime_error{"the baseline's clients did not all connect"};
    return share;
}

}  // namespace snake
