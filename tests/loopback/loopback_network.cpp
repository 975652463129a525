#include "tests/loopback/loopback_network.hpp"

#include <thread>

#include "shared/platform/enet/enet_transport.hpp"
#include "shared/platform/enet/udp_listener.hpp"

namespace snake {

std::unique_ptr<Transport> LoopbackNetwork::listen() {
    auto socket = std::make_unique<UdpListener>(Address{loopback_ip, server_.port});
    server_ = socket->address();
    return socket;
}

std::unique_ptr<Transport> LoopbackNetwork::open(SimulatedLink& /*link*/, Ip /*ip*/) { return open_enet(); }

Address LoopbackNetwork::route(SimulatedLink& link) {
    if (route_ == Route::direct) return server_;
    return relays_.try_emplace(&link, server_.port, link).first->second.address();
}

void LoopbackNetwork::pass_time(Time until) {
    using namespace std::chrono_literals;
    for (auto& [link, relay] : relays_) relay.pump(now);
    real_ = std::max(real_ + (until - now), std::chrono::steady_clock::now() - 10ms);
    std::this_thread::sleep_until(real_);
    now = until;
    for (auto& [link, relay] : relays_) relay.pump(now);
}

}  // namespace snake
