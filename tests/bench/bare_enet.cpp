#include "tests/bench/bare_enet.hpp"

#include <enet/enet.h>
#include <unistd.h>

#include <atomic>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "shared/platform/enet/enet_transport.hpp"
#include "tests/bench/hosted.hpp"

namespace snake {
namespace {

using BareClock = std::chrono::steady_clock;

constexpr std::size_t enet_header_bytes = 10;

Duration thread_cpu_time() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

// Drains, sends and flushes in the same pattern as the game's own adapter.
void exchange(ENetHost& host, std::size_t bytes) {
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
    static const std::vector<std::uint8_t> filler(2048);
    for (ENetPeer& peer : std::span{host.peers, host.peerCount}) {
        if (peer.state != ENET_PEER_STATE_CONNECTED) continue;
        enet_peer_send(&peer, 0,
                       enet_packet_create(filler.data(), bytes - enet_header_bytes, ENET_PACKET_FLAG_UNSEQUENCED));
    }
    enet_host_flush(&host);
}

void run_clients(BareLoad load, ENetAddress server, const std::atomic<bool>& done) {
    pin_thread(::gettid(), 1);
    std::vector<ENetHost*> hosts;
    for (int count = 0; count < load.clients; ++count) {
        ENetHost* host = enet_host_create(nullptr, 1, 2, 0, 0);
        if (host == nullptr) throw std::runtime_error{"too few file descriptors for the baseline's clients"};
        enet_host_connect(hosts.emplace_back(host), &server, 2, 0);
    }
    const Time start = BareClock::now();
    for (Ticks tick{0}; !done; ++tick) {
        std::this_thread::sleep_until(start + tick + (Ticks{1} / 2.0));
        for (ENetHost* host : hosts) exchange(*host, load.bytes_up);
    }
    for (ENetHost* host : hosts) enet_host_destroy(host);
}

double run_server(ENetHost& host, BareLoad load, Duration length) {
    pin_thread(::gettid(), 0);
    const auto run_for = [&](Duration time) {
        const Time start = BareClock::now();
        for (Ticks tick{1}; tick <= time; ++tick) {
            std::this_thread::sleep_until(start + tick);
            exchange(host, load.bytes_down);
        }
    };
    run_for(std::chrono::seconds{4});
    if (std::cmp_not_equal(host.connectedPeers, load.clients))
        throw std::runtime_error{"the baseline's clients did not all connect"};
    const Duration before = thread_cpu_time();
    run_for(length);
    return std::chrono::duration<double>{thread_cpu_time() - before} / length;
}

}  // namespace

double bare_enet_cpu(BareLoad load, Duration length) {
    enet_initialize();
    const ENetAddress any_port{ENET_HOST_TO_NET_32(loopback_ip.v4()), 0};
    ENetHost* host = enet_host_create(&any_port, static_cast<std::size_t>(load.clients), 2, 0, 0);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    std::atomic<bool> done = false;
    double share = 0;
    {
        const std::jthread clients{[&, address = host->address] { run_clients(load, address, done); }};
        std::jthread{[&] { share = run_server(*host, load, length); }}.join();
        done = true;
    }
    enet_host_destroy(host);
    return share;
}

}  // namespace snake
