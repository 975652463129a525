// A server's UDP sockets, and what ENet's own layer cannot do with them. Each system has a file for most of this.
#pragma once

#include <functional>

#include "shared/net/transport.hpp"
#include "shared/platform/descriptor.hpp"

namespace snake {

inline constexpr int wanted_receive_buffer_bytes = 4 << 20;

// It does not block. `sharing` is the system's socket option for who else may have the port. Throws std::system_error.
Socket bind_udp(Address address, std::optional<int> sharing = std::nullopt);

// The part of `bind_udp` that differs by system.
void prepare_udp(const Socket& socket, Address address, std::optional<int> sharing);

// Binds one address of the machine, on the port that `wildcard` has on all of them.
Socket bind_beside(const Socket& wildcard, Address address);

// What a server that is bound to this one address needs in order to hear its network's broadcasts, if anything.
std::optional<Socket> listen_for_broadcasts(Address bound);

int granted_receive_buffer(const Socket& socket);

struct Arrival {
    ByteView bytes;
    Address from;
    std::optional<Ip> at;  // on the wildcard socket: the address called, or for a broadcast that of the interface
};

void receive_datagrams(const Socket& socket, std::span<std::uint8_t> buffer, int most,
                       const std::function<void(const Arrival&)>& take);

struct Departure {
    Address to;
    std::size_t size = 0;
};

// `bytes` holds the datagrams end to end. One that the system refuses is lost, as it might be on its way. Returns what
// was sent.
Traffic send_datagrams(int socket, std::span<const Departure> departures, ByteView bytes);

// Between these two, whether the last thing to fail was a read of an empty socket.
void forget_socket_error();
bool socket_ran_dry();

}  // namespace snake
