#include "shared/platform/enet/udp_listener.hpp"

#include <linux/filter.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "shared/platform/enet/enet_transport.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/socket_address.hpp"
#include "shared/protocol/query.hpp"

namespace snake {
namespace {

constexpr int queries_per_poll = 1024;
constexpr std::uint32_t largest_datagram = 1400;  // ENet's default MTU, which a connect may still use

void set_option(const Descriptor& socket, int level, int option, int value = 1) {
    ::setsockopt(socket.number(), level, option, &value, sizeof value);
}

// ENet takes an empty datagram for "nothing more to read" and an oversized one for an error, and to go on after
// either means walking all its peers again. A trickle of them would starve the game, so the kernel drops them.
void drop_unreadable_datagrams(const Descriptor& socket) {
    constexpr std::uint32_t udp_header = 8;
    std::array<sock_filter, 5> steps{{
        {BPF_LD | BPF_W | BPF_LEN, 0, 0, 0},
        {BPF_JMP | BPF_JGT | BPF_K, 0, 2, udp_header},
        {BPF_JMP | BPF_JGT | BPF_K, 1, 0, udp_header + largest_datagram},
        {BPF_RET | BPF_K, 0, 0, UINT32_MAX},  // keep all of it
        {BPF_RET | BPF_K, 0, 0, 0},
    }};
    const sock_fprog filter{steps.size(), steps.data()};
    ::setsockopt(socket.number(), SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
}

// `sharing` is SO_REUSEPORT or SO_REUSEADDR, if the port is to be shared.
Descriptor bind_udp(Address address, std::optional<int> sharing = std::nullopt) {
    const std::string failure = "cannot listen on " + to_string(address);
    Descriptor socket{::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), failure};
    if (sharing) set_option(socket, SOL_SOCKET, *sharing);
    set_option(socket, SOL_SOCKET, SO_RCVBUF, wanted_receive_buffer_bytes);
    set_option(socket, SOL_SOCKET, SO_SNDBUF, wanted_receive_buffer_bytes);
    if (address.ip == any_ip) set_option(socket, IPPROTO_IP, IP_PKTINFO);
    drop_unreadable_datagrams(socket);
    const SocketAddress raw{address};
    if (::bind(socket.number(), raw.get(), raw.size) != 0) {
        throw std::system_error{errno, std::generic_category(), failure};
    }
    return socket;
}

Address address_of(const sockaddr_in& raw) { return from_sockaddr(reinterpret_cast<const sockaddr*>(&raw)); }

struct Arrival {
    ByteView bytes;
    Address from;
    std::optional<Ip> at;  // on the wildcard socket: the address called, or for a broadcast that of the interface
};

std::optional<Arrival> receive_datagram(const Descriptor& socket, std::span<std::uint8_t> buffer) {
    sockaddr_in from{};
    iovec space{buffer.data(), buffer.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in_pktinfo))> control{};
    msghdr message{&from, sizeof from, &space, 1, control.data(), control.size(), 0};
    const ssize_t size = ::recvmsg(socket.number(), &message, 0);
    if (size < 0) return std::nullopt;

    Arrival arrival{buffer.first(static_cast<std::size_t>(size)), address_of(from)};
    if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
        in_pktinfo info{};
        std::memcpy(&info, CMSG_DATA(header), sizeof info);
        arrival.at = ipv4(ntohl(info.ipi_spec_dst.s_addr));
    }
    return arrival;
}

}  // namespace

UdpListener::UdpListener(Address address) {
    Descriptor socket = bind_udp(address);
    sockaddr_in bound{};
    socklen_t size = sizeof bound;
    ::getsockname(socket.number(), reinterpret_cast<sockaddr*>(&bound), &size);
    address_ = address_of(bound);
    size = sizeof receive_buffer_bytes_;
    ::getsockopt(socket.number(), SOL_SOCKET, SO_RCVBUF, &receive_buffer_bytes_, &size);
    receive_buffer_bytes_ /= 2;  // Linux reports double what it granted

    if (address.ip == any_ip) {
        // Shared only after binding, so that a second server on this port is still refused.
        set_option(socket, SOL_SOCKET, SO_REUSEPORT);
        query_socket_ = std::move(socket);
    } else {
        hosts_[address.ip] = &add(serve_enet(std::move(socket)));
        listen_for_lan_searches();
    }
}

// A socket bound to one address hears no broadcasts. Servers on other addresses of the same network may listen too.
void UdpListener::listen_for_lan_searches() {
    for (const Interface& interface : network_interfaces(Carrier::optional)) {
        if (interface.ip != address_.ip || interface.broadcast.value_or(interface.ip) == interface.ip) continue;
        query_socket_ = bind_udp({*interface.broadcast, address_.port}, SO_REUSEADDR);
    }
}

Transport* UdpListener::host_at(Ip ip) {
    if (const auto found = hosts_.find(ip); found != hosts_.end()) return found->second;
    if (hosts_.size() == most_addresses) {
        const auto idle = std::ranges::find_if(hosts_, [](const auto& host) { return !host.second->busy(); });
        if (idle == hosts_.end()) return nullptr;
        remove(*hosts_.extract(idle).mapped());
    }
    try {
        Transport& host = add(serve_enet(bind_udp({ip, address_.port}, SO_REUSEPORT)));
        return hosts_[ip] = &host;
    } catch (const std::system_error&) {
        return nullptr;  // the address has just gone, or descriptors have run out; the client asks again
    }
}

void UdpListener::poll(TransportListener& listener) {
    std::array<std::uint8_t, full_query_bytes> buffer;
    for (int count = 0; query_socket_ && count < queries_per_poll; ++count) {
        const std::optional<Arrival> arrival = receive_datagram(*query_socket_, buffer);
        if (!arrival) break;
        Transport* host = is_connectionless(arrival->bytes) ? host_at(arrival->at.value_or(address_.ip)) : nullptr;
        if (host != nullptr) deliver_datagram(*host, listener, arrival->from, arrival->bytes);
    }
    Multiplexer::poll(listener);
}

std::vector<int> UdpListener::descriptors() const {
    std::vector<int> all = Multiplexer::descriptors();
    if (query_socket_) all.push_back(query_socket_->number());
    return all;
}

}  // namespace snake
