#include "shared/platform/network.hpp"

#include "shared/platform/windows/win32.hpp"

#include <iphlpapi.h>

#include "shared/base/bytes.hpp"
#include "shared/platform/tcp.hpp"
#include "shared/platform/waker.hpp"
#include "shared/platform/windows/socket_headers.hpp"

namespace snake {
namespace {

// No socket can be opened before this.
[[maybe_unused]] const int winsock_status = [] {
    WSADATA unused{};
    return ::WSAStartup(MAKEWORD(2, 2), &unused);
}();

void add_addresses(const IP_ADAPTER_ADDRESSES& adapter, std::vector<Interface>& interfaces) {
    const bool broadcasts = adapter.IfType == IF_TYPE_ETHERNET_CSMACD || adapter.IfType == IF_TYPE_IEEE80211;
    for (const auto* each = adapter.FirstUnicastAddress; each != nullptr; each = each->Next) {
        const std::uint32_t ip = ntohl(reinterpret_cast<const sockaddr_in*>(each->Address.lpSockaddr)->sin_addr.s_addr);
        const auto host_bits = static_cast<std::uint32_t>(std::uint64_t{UINT32_MAX} >> each->OnLinkPrefixLength);
        Interface& found = interfaces.emplace_back(Interface{ipv4(ip)});
        if (broadcasts) found.broadcast = ipv4(ip | host_bits);
        if (adapter.FirstGatewayAddress != nullptr) found.default_route = adapter.Ipv4Metric;
    }
}

}  // namespace

void close_socket(int number) { ::closesocket(static_cast<SOCKET>(number)); }

std::vector<Interface> network_interfaces(Carrier carrier) {
    constexpr ULONG flags = GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
    ULONG size = 256 * 1024;  // an adapter takes under 2 KiB
    Bytes space(size);
    auto* first = reinterpret_cast<IP_ADAPTER_ADDRESSES*>(space.data());
    if (::GetAdaptersAddresses(AF_INET, flags, nullptr, first, &size) != NO_ERROR) return {};
    std::vector<Interface> interfaces;
    for (const IP_ADAPTER_ADDRESSES* each = first; each != nullptr; each = each->Next) {
        const bool up = each->OperStatus == IfOperStatusUp || carrier == Carrier::optional;
        if (up && each->IfType != IF_TYPE_SOFTWARE_LOOPBACK) add_addresses(*each, interfaces);
    }
    return interfaces;
}

// The default suits. SO_EXCLUSIVEADDRUSE would keep the port from the next party until its connections had wound down,
// and SO_REUSEADDR would take it from a server that is running.
void tcp::prepare_listener(int /*socket*/) {}
void tcp::ack_at_once(int /*socket*/) {}
void tcp::limit_unsent(int socket, int bytes) { set_option(socket, SOL_SOCKET, SO_SNDBUF, bytes); }
bool tcp::has_unsent(int /*socket*/) { return false; }

// Only sockets can be polled together, so this is a UDP socket that is connected to itself.
Waker::Waker() : event_{static_cast<int>(::socket(AF_INET, SOCK_DGRAM, 0)), "cannot open a socket"} {
    const auto socket = static_cast<SOCKET>(event_.number());
    sockaddr_in own{.sin_family = AF_INET};
    own.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* raw = reinterpret_cast<sockaddr*>(&own);
    int size = sizeof own;
    u_long never_block = 1;
    if (::bind(socket, raw, size) != 0 || ::getsockname(socket, raw, &size) != 0 || ::connect(socket, raw, size) != 0 ||
        ::ioctlsocket(socket, static_cast<long>(FIONBIO), &never_block) != 0) {
        throw std::system_error{last_system_error(), "cannot open a socket on 127.0.0.1"};
    }
}

void Waker::wake() const { ::send(static_cast<SOCKET>(event_.number()), "", 1, 0); }

void Waker::reset() const {
    for (char wake = 0; ::recv(static_cast<SOCKET>(event_.number()), &wake, 1, 0) > 0;) {
    }
}

}  // namespace snake
