#include "tests/loopback/loopback_network.hpp"

#include <thread>

#include "shared/platform/enet/enet_transport.hpp"

namespace snake {

std::unique_ptr<Socket> LoopbackNetwork::listen() {
    auto socket = EnetSocket::listen({loopback_ip, server_.port});
    server_ = socket->address();
    return socket;
}

std::unique_ptr<Socket> LoopbackNetwork::open(Line& /*line*/, Ip /*ip*/) { return EnetSocket::open(); }

Address LoopbackNetwork::route(Line& line) {
    if (route_ == Route::direct) return server_;
    return relays_.try_emplace(&line, server_.port, line).first->second.address();
}

void LoopbackNetwork::pass_time(Time until) {
    using namespace std::chrono_literals;
    for (auto& [line, relay] : relays_) relay.pump(now);
    real_ = std::max(real_ + (until - now), std::chrono::steady_clock::now() - 10ms);
    std::this_thread::sleep_until(real_);
    now = until;
    for (auto& [line, relay] : relays_) relay.pump(now);
}

}  // namespace snake
