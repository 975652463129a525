#include "shared/platform/network.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "shared/base/text.hpp"

namespace snake {
namespace {

Ip ip_of(const sockaddr* address) {
    return ipv4(ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr));
}

}  // namespace

std::optional<Ip> parse_ip(std::string_view text) {
    in_addr raw{};
    if (::inet_pton(AF_INET, std::string{text}.c_str(), &raw) != 1) return std::nullopt;
    return ipv4(ntohl(raw.s_addr));
}

std::vector<Ip> resolve(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* first = nullptr;
    if (::getaddrinfo(host.c_str(), nullptr, &wanted, &first) != 0) {
        throw std::runtime_error{"Unknown host " + quote(host) + ": no IPv4 address was found for it."};
    }
    const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owner{first, &::freeaddrinfo};
    std::vector<Ip> ips;
    for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
        if (std::ranges::find(ips, ip_of(each->ai_addr)) == ips.end()) ips.push_back(ip_of(each->ai_addr));
    }
    return ips;
}

std::vector<Interface> network_interfaces() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return {};
    const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner{first, &::freeifaddrs};
    std::vector<Interface> interfaces;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        const bool usable = (each->ifa_flags & IFF_RUNNING) != 0 && (each->ifa_flags & IFF_LOOPBACK) == 0;
        if (!usable || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        Interface& found = interfaces.emplace_back(Interface{ip_of(each->ifa_addr)});
        if ((each->ifa_flags & IFF_BROADCAST) != 0)
            found.broadcast = ipv4(found.ip.v4() | ~ip_of(each->ifa_netmask).v4());
    }
    return interfaces;
}

}  // namespace snake
