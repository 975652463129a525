#include "shared/platform/network.hpp"

#include <arpa/inet.h>
#include <endian.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "shared/base/text.hpp"
#include "shared/platform/socket_address.hpp"

namespace snake {
namespace {

Ip ip_of(const sockaddr* address) { return from_sockaddr(address).ip; }

Ip ip_of(const in6_addr& raw) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(raw);
    return {be64toh(halves[0]), be64toh(halves[1])};
}

}  // namespace

Address from_sockaddr(const sockaddr* raw) {
    if (raw->sa_family == AF_INET) {
        sockaddr_in v4{};
        std::memcpy(&v4, raw, sizeof v4);
        return {ipv4(ntohl(v4.sin_addr.s_addr)), ntohs(v4.sin_port)};
    }
    if (raw->sa_family != AF_INET6) return {};
    sockaddr_in6 v6{};
    std::memcpy(&v6, raw, sizeof v6);
    return {ip_of(v6.sin6_addr), ntohs(v6.sin6_port)};
}

SocketAddress::SocketAddress(Address address) : size(address.ip.is_v4() ? sizeof(sockaddr_in) : sizeof(sockaddr_in6)) {
    const auto [ip, port] = address;
    if (ip.is_v4()) {
        const sockaddr_in v4{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(ip.v4())}};
        std::memcpy(&storage, &v4, sizeof v4);
    } else {
        const std::array<std::uint64_t, 2> halves{htobe64(ip.high), htobe64(ip.low)};
        const sockaddr_in6 v6{
            .sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = std::bit_cast<in6_addr>(halves)};
        std::memcpy(&storage, &v6, sizeof v6);
    }
}

std::optional<Ip> parse_ipv4(std::string_view text) {
    const std::optional<Ip> ip = parse_ip(text);
    return ip && ip->is_v4() ? ip : std::nullopt;
}

std::optional<Ip> parse_ip(std::string_view text) {
    const std::string terminated{text};
    if (text.find('\0') != std::string_view::npos) return std::nullopt;
    if (in_addr v4{}; ::inet_pton(AF_INET, terminated.c_str(), &v4) == 1) return ipv4(ntohl(v4.s_addr));
    if (in6_addr v6{}; ::inet_pton(AF_INET6, terminated.c_str(), &v6) == 1) return ip_of(v6);
    return std::nullopt;
}

std::optional<Subnet> parse_subnet(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<Ip> ip = parse_ip(text.substr(0, slash));
    if (!ip) return std::nullopt;
    int bits = address_bits(*ip);
    if (slash != std::string_view::npos) {
        const char* end = text.data() + text.size();
        const auto parsed = std::from_chars(text.data() + slash + 1, end, bits);
        if (parsed.ec != std::errc{} || parsed.ptr != end || bits < 1 || bits > address_bits(*ip)) return std::nullopt;
    }
    return subnet_of(*ip, bits);
}

std::vector<Ip> resolve(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    addrinfo* first = nullptr;
    if (::getaddrinfo(host.c_str(), nullptr, &wanted, &first) != 0) {
        throw std::runtime_error{"Unknown host " + quote(host) + ": no address was found for it."};
    }
    const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owner{first, &::freeaddrinfo};
    std::vector<Ip> ips;
    for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
        if (std::ranges::find(ips, ip_of(each->ai_addr)) == ips.end()) ips.push_back(ip_of(each->ai_addr));
    }
    return ips;
}

std::vector<Interface> network_interfaces(Carrier carrier) {
    const unsigned needed = carrier == Carrier::required ? IFF_RUNNING : IFF_UP;
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return {};
    const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner{first, &::freeifaddrs};
    std::vector<Interface> interfaces;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        const bool usable = (each->ifa_flags & needed) != 0 && (each->ifa_flags & IFF_LOOPBACK) == 0;
        if (!usable || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        Interface& found = interfaces.emplace_back(Interface{ip_of(each->ifa_addr)});
        if ((each->ifa_flags & IFF_BROADCAST) != 0)
            found.broadcast = ipv4(found.ip.v4() | ~ip_of(each->ifa_netmask).v4());
    }
    return interfaces;
}

}  // namespace snake
