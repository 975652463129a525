#include <fcntl.h>
#include <linux/filter.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "shared/platform/enet/udp_socket.hpp"
#include "shared/platform/linux/socket_headers.hpp"
#include "shared/platform/network.hpp"

namespace snake {
namespace {

// ENet takes an empty datagram for "nothing more to read" and an oversized one for an error, and to go on after
// either means walking all its peers again. A trickle of them would starve the game, so the kernel drops them.
void drop_unreadable_datagrams(const Socket& socket) {
    constexpr std::uint32_t udp_header = 8;
    constexpr std::uint32_t largest_datagram = 1400;  // ENet's default MTU, which a connect may still use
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

}  // namespace

void prepare_udp(const Socket& socket, Address address, std::optional<int> sharing) {
    ::fcntl(socket.number(), F_SETFD, FD_CLOEXEC);
    if (sharing) set_option(socket.number(), SOL_SOCKET, *sharing, 1);
    if (address.ip == any_ip) set_option(socket.number(), IPPROTO_IP, IP_PKTINFO, 1);
    drop_unreadable_datagrams(socket);
}

// The wildcard socket is bound unshared, so that a second server on this port is still refused.
Socket bind_beside(const Socket& wildcard, Address address) {
    set_option(wildcard.number(), SOL_SOCKET, SO_REUSEPORT, 1);
    return bind_udp(address, SO_REUSEPORT);
}

// Servers on other addresses of the same network may listen too.
std::optional<Socket> listen_for_broadcasts(Address bound) {
    for (const Interface& one : network_interfaces(Carrier::optional)) {
        if (one.ip == bound.ip && one.broadcast.value_or(one.ip) != one.ip)
            return bind_udp({*one.broadcast, bound.port}, SO_REUSEADDR);
    }
    return std::nullopt;
}

int granted_receive_buffer(const Socket& socket) {
    int bytes = 0;
    socklen_t size = sizeof bytes;
    ::getsockopt(socket.number(), SOL_SOCKET, SO_RCVBUF, &bytes, &size);
    return bytes / 2;  // Linux reports double what it granted
}

void receive_datagrams(const Socket& socket, std::span<std::uint8_t> buffer, int most,
                       const std::function<void(const Arrival&)>& take) {
    for (; most > 0; --most) {
        sockaddr_in from{};
        iovec space{buffer.data(), buffer.size()};
        alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in_pktinfo))> control{};
        msghdr message{&from, sizeof from, &space, 1, control.data(), control.size(), 0};
        const ssize_t size = ::recvmsg(socket.number(), &message, 0);
        if (size < 0) return;

        Arrival arrival{buffer.first(static_cast<std::size_t>(size)),
                        {ipv4(ntohl(from.sin_addr.s_addr)), ntohs(from.sin_port)}};
        if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
            in_pktinfo info{};
            std::memcpy(&info, CMSG_DATA(header), sizeof info);
            arrival.at = ipv4(ntohl(info.ipi_spec_dst.s_addr));
        }
        take(arrival);
    }
}

Traffic send_datagrams(int socket, std::span<const Departure> departures, ByteView bytes) {
    constexpr std::size_t most_at_once = 256;
    std::array<sockaddr_in, most_at_once> addresses;
    std::array<iovec, most_at_once> contents;
    std::array<mmsghdr, most_at_once> messages;
    Traffic traffic;
    while (!departures.empty()) {
        const std::size_t count = std::min(departures.size(), most_at_once);
        for (std::size_t index = 0; index < count; ++index) {
            const auto [to, size] = departures[index];
            addresses[index] = {AF_INET, htons(to.port), {htonl(to.ip.v4())}};
            contents[index] = {const_cast<std::uint8_t*>(bytes.data()), size};
            messages[index] = {{&addresses[index], sizeof(sockaddr_in), &contents[index], 1}};
            bytes = bytes.subspan(size);
        }
        for (std::span rest{messages.data(), count}; !rest.empty();) {
            const int sent = ::sendmmsg(socket, rest.data(), static_cast<unsigned>(rest.size()), MSG_NOSIGNAL);
            rest = rest.subspan(static_cast<std::size_t>(std::max(sent, 1)));
        }
        for (const mmsghdr& message : std::span{messages.data(), count}) {
            if (message.msg_len > 0) traffic += {.bytes_sent = message.msg_len, .datagrams_sent = 1};
        }
        departures = departures.subspan(count);
    }
    return traffic;
}

void forget_socket_error() { errno = 0; }
bool socket_ran_dry() { return errno == EWOULDBLOCK; }

}  // namespace snake
