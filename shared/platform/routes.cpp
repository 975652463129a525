#include "shared/platform/routes.hpp"

#include <stdexcept>
#include <utility>

#include "shared/base/sentence.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/background.hpp"
#include "shared/platform/enet/enet_transport.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/websocket/client.hpp"

namespace snake {
namespace {

// UDP to a fleet's server, whatever address the caller names. The latest query waits until DNS has answered.
class UdpToFleetServer final : public Transport {
public:
    explicit UdpToFleetServer(const FleetServer& server) : lookup_{in_background(std::bind_front(look_up, server))} {}

    void poll(TransportListener& listener) override {
        if (lookup_.valid() && lookup_.wait_for(Duration{}) == std::future_status::ready) address_ = lookup_.get();
        if (address_ && !query_.empty()) udp_->send_datagram(*address_, std::exchange(query_, {}));
        udp_->poll(listener);
    }
    void flush() override { udp_->flush(); }
    void send_datagram(Address /*to*/, ByteView datagram) override { query_.assign(datagram.begin(), datagram.end()); }
    void connect(Address /*to*/, std::uint32_t cookie) override {
        if (address_) udp_->connect(*address_, cookie);
    }
    void send(PeerId peer, Channel channel, ByteView packet) override { udp_->send(peer, channel, packet); }
    void close(PeerId peer) override { udp_->close(peer); }

private:
    static std::optional<Address> look_up(const FleetServer& server) try {
        const ServerAddress named = parse_address(server.address);
        for (const Ip ip : resolve(named.host)) {
            if (ip.is_v4() && ip != broadcast_ip) return Address{ip, named.port};
        }
        return std::nullopt;
    } catch (const std::exception&) {
        return std::nullopt;  // WebSocket wins the race
    }

    std::future<std::optional<Address>> lookup_;
    std::optional<Address> address_;
    Bytes query_;
    std::unique_ptr<Transport> udp_ = open_enet();
};

std::unique_ptr<Transport> open_udp_to(const FleetServer& server) { return std::make_unique<UdpToFleetServer>(server); }

}  // namespace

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
        // A fleet's server has a UDP address of its own, so one route is enough to reach it.
        const auto open_to = routes.empty() ? open_udp_to : nullptr;
        routes.push_back({{ip, server.port}, open_enet, std::ssize(routes) * stagger, false, open_to});
    }
    if (server.via == Via::udp || searching) {
        if (!routes.empty()) return routes;
        throw Explained<std::runtime_error>{
            searching ? N_("{host} is reached by UDP only: leave out the ws://.")
                      : N_("{host} is reached by IPv6, and UDP play is IPv4 only: leave out the udp://."),
            {{"host", quote(server.host)}}};
    }
    Duration delay = routes.empty() ? Duration{} : udp_head_start;
    for (const Ip ip : ips) {
        const auto open_to = [server](const FleetServer& one) {
            return open_websocket(server.host, server.path, one.name);
        };
        routes.push_back({{ip, server.port}, std::bind_front(open_to, FleetServer{}), delay, true, open_to});
        delay += stagger;
    }
    return routes;
}

}  // namespace snake
