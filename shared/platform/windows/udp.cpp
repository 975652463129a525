#include "shared/platform/windows/win32.hpp"

#include <ws2tcpip.h>

#include <iphlpapi.h>
#include <mswsock.h>

#include <array>
#include <cstring>

#include "shared/platform/enet/udp_socket.hpp"
#include "shared/platform/windows/socket_headers.hpp"

namespace snake {
namespace {

SOCKET socket_of(const Socket& socket) { return static_cast<SOCKET>(socket.number()); }

LPFN_WSARECVMSG find_receive_message(const Socket& socket) {
    GUID name = WSAID_WSARECVMSG;
    LPFN_WSARECVMSG function = nullptr;
    DWORD size = 0;
    ::WSAIoctl(socket_of(socket), SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name, static_cast<void*>(&function),
               sizeof function, &size, nullptr, nullptr);
    return function;
}

std::vector<MIB_IPADDRROW> own_addresses() {
    ULONG size = 0;
    ::GetIpAddrTable(nullptr, &size, FALSE);
    Bytes space(size);
    auto* table = reinterpret_cast<MIB_IPADDRTABLE*>(space.data());
    if (::GetIpAddrTable(table, &size, FALSE) != NO_ERROR) return {};
    return {&table->table[0], &table->table[0] + table->dwNumEntries};
}

// Windows gives a datagram's destination as it was written, so for a broadcast our own address is looked up.
Ip address_called(const IN_PKTINFO& info, std::span<const MIB_IPADDRROW> own) {
    const DWORD called = info.ipi_addr.s_addr;
    for (const MIB_IPADDRROW& row : own) {
        const bool broadcast = called == INADDR_BROADCAST || called == (row.dwAddr | ~row.dwMask);
        if (broadcast && row.dwIndex == info.ipi_ifindex) return ipv4(ntohl(row.dwAddr));
    }
    return ipv4(ntohl(called));
}

}  // namespace

// An exclusive wildcard socket would keep out our own sockets too.
void prepare_udp(const Socket& socket, Address address, std::optional<int> sharing) {
    if (address.ip == any_ip) {
        set_option(socket.number(), IPPROTO_IP, IP_PKTINFO, TRUE);
    } else {
        set_option(socket.number(), SOL_SOCKET, sharing.value_or(SO_EXCLUSIVEADDRUSE), TRUE);
    }
    // Or each datagram to a guest who has vanished would come back as a failed read.
    BOOL report = FALSE;
    DWORD size = 0;
    ::WSAIoctl(socket_of(socket), SIO_UDP_CONNRESET, &report, sizeof report, nullptr, 0, &size, nullptr, nullptr);
}

Socket bind_beside(const Socket& wildcard, Address address) try {
    return bind_udp(address);
} catch (const std::system_error& error) {
    if (error.code().value() != WSAEADDRINUSE) throw;
    // Wine follows Linux, where all the port's sockets must agree to share it at the moment of binding.
    set_option(wildcard.number(), SOL_SOCKET, SO_REUSEADDR, TRUE);
    Socket socket = bind_udp(address, SO_REUSEADDR);
    set_option(wildcard.number(), SOL_SOCKET, SO_REUSEADDR, FALSE);
    return socket;
}

std::optional<Socket> listen_for_broadcasts(Address /*bound*/) { return std::nullopt; }

int granted_receive_buffer(const Socket& socket) {
    int bytes = 0;
    int size = sizeof bytes;
    ::getsockopt(socket_of(socket), SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&bytes), &size);
    return bytes;
}

void receive_datagrams(const Socket& socket, std::span<std::uint8_t> buffer, int most,
                       const std::function<void(const Arrival&)>& take) {
    static const auto receive_message = find_receive_message(socket);
    std::vector<MIB_IPADDRROW> own;
    for (; most > 0; --most) {
        sockaddr_in from{};
        WSABUF space{static_cast<ULONG>(buffer.size()), reinterpret_cast<char*>(buffer.data())};
        struct {
            WSACMSGHDR header;
            IN_PKTINFO info;
        } control{};
        WSAMSG message{reinterpret_cast<sockaddr*>(&from),
                       sizeof from,
                       &space,
                       1,
                       {sizeof control, reinterpret_cast<char*>(&control)}};
        DWORD size = 0;
        if (receive_message(socket_of(socket), &message, &size, nullptr, nullptr) != 0) {
            if (socket_ran_dry()) return;
            continue;  // it was too long for a query
        }
        if (own.empty()) own = own_addresses();
        take({buffer.first(size),
              {ipv4(ntohl(from.sin_addr.s_addr)), ntohs(from.sin_port)},
              address_called(control.info, own)});
    }
}

Traffic send_datagrams(int socket, std::span<const Departure> departures, ByteView bytes) {
    Traffic traffic;
    for (const auto [to, size] : departures) {
        sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(to.port)};
        address.sin_addr.s_addr = htonl(to.ip.v4());
        if (::sendto(static_cast<SOCKET>(socket), reinterpret_cast<const char*>(bytes.data()), static_cast<int>(size),
                     0, reinterpret_cast<const sockaddr*>(&address), sizeof address) > 0) {
            traffic += {.bytes_sent = size, .datagrams_sent = 1};
        }
        bytes = bytes.subspan(size);
    }
    return traffic;
}

void forget_socket_error() { ::WSASetLastError(0); }
bool socket_ran_dry() { return ::WSAGetLastError() == WSAEWOULDBLOCK; }

}  // namespace snake
