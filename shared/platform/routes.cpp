#include "shared/platform/routes.hpp"

#include <stdexcept>

#include "shared/platform/enet/enet_transport.hpp"
#include "shared/platform/network.hpp"

namespace snake {

std::vector<Route> find_routes(const ServerAddress& server) {
    constexpr Duration stagger = std::chrono::milliseconds{100};
    if (server.via == Via::websocket) throw std::runtime_error{"This game speaks UDP only: leave out the ws://."};

    std::vector<Ip> ips = resolve(server.host);
    // A datagram to 255.255.255.255 leaves only by the default route, which may be a VPN's or missing.
    if (ips.front() == broadcast_ip) {
        for (const Interface& interface : network_interfaces()) {
            if (interface.broadcast) ips.push_back(*interface.broadcast);
        }
    }
    std::vector<Route> routes;
    for (const Ip ip : std::span{ips}.first(std::min(ips.size(), most_addresses_tried))) {
        routes.push_back({{ip, server.port}, open_enet, std::ssize(routes) * stagger});
    }
    return routes;
}

}  // namespace snake
