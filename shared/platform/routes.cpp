#include "shared/platform/routes.hpp"

#include <stdexcept>

#include "shared/base/text.hpp"
#include "shared/platform/enet/enet_transport.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/websocket/client.hpp"

namespace snake {

std::vector<Route> find_routes(const ServerAddress& server) {
    constexpr Duration stagger = std::chrono::milliseconds{100};
    constexpr Duration udp_head_start = std::chrono::milliseconds{500};

    std::vector<Ip> ips = resolve(server.host);
    const bool searching = ips.front() == broadcast_ip;
    // A datagram to 255.255.255.255 leaves only by the default route, which may be a VPN's or missing.
    if (searching) {
        for (const Interface& interface : network_interfaces()) {
            if (interface.broadcast) ips.push_back(*interface.broadcast);
        }
    }
    ips.resize(std::min(ips.size(), most_addresses_tried));

    std::vector<Route> routes;
    for (const Ip ip : ips) {
        if (server.via == Via::websocket || !ip.is_v4()) continue;
        routes.push_back({{ip, server.port}, open_enet, std::ssize(routes) * stagger});
    }
    if (server.via == Via::udp || searching) {
        if (!routes.empty()) return routes;
        throw std::runtime_error{
            quote(server.host) + " is reached by " +
            (searching ? "UDP only: leave out the ws://." : "IPv6, and UDP play is IPv4 only: leave out the udp://.")};
    }
    Duration delay = routes.empty() ? Duration{} : udp_head_start;
    for (const Ip ip : ips) {
        routes.push_back(
            {{ip, server.port}, [server] { return open_websocket(server.host, server.path); }, delay, true});
        delay += stagger;
    }
    return routes;
}

}  // namespace snake
