// Addresses to and from Asio's endpoints, and the lookup of names.
#include "shared/base/sentence.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/http/beast.hpp"
#include "shared/platform/network.hpp"

namespace snake {

StreamProtocol::endpoint to_endpoint(Address address) {
    if (address.ip.is_v4()) return asio::ip::tcp::endpoint{asio::ip::address_v4{address.ip.v4()}, address.port};
    return asio::ip::tcp::endpoint{asio::ip::address_v6{bytes_of(address.ip)}, address.port};
}

Address from_endpoint(const StreamProtocol::endpoint& endpoint) {
    if (endpoint.protocol().family() != AF_INET && endpoint.protocol().family() != AF_INET6) return {};
    asio::ip::tcp::endpoint typed;
    std::memcpy(typed.data(), endpoint.data(), std::min(endpoint.size(), typed.capacity()));
    const asio::ip::address ip = typed.address();
    return {ip.is_v4() ? ipv4(ip.to_v4().to_uint()) : ipv6(ip.to_v6().to_bytes()), typed.port()};
}

std::vector<Ip> resolve(const std::string& host) {
    asio::io_context context{1};
    ErrorCode unknown;
    std::vector<Ip> ips;
    for (const auto& found :
         asio::ip::tcp::resolver{context}.resolve(host, "0", asio::ip::tcp::resolver::numeric_service, unknown)) {
        const Ip ip = from_endpoint(found.endpoint()).ip;
        if (std::ranges::find(ips, ip) == ips.end()) ips.push_back(ip);
    }
    if (ips.empty() || host.empty())
        throw Explained<std::runtime_error>{N_("Unknown host {host}: no address was found for it."),
                                            {{"host", quote(host)}}};
    return ips;
}

}  // namespace snake
