// The Transport over ENet: one UDP socket and its peers.
#pragma once

#include "shared/net/transport.hpp"
#include "shared/platform/descriptor.hpp"

namespace snake {

// Pings only serve to time the resending of reliable packets. At ENet's two a second, they and their answers would be
// an eighth of all datagrams.
inline constexpr std::uint32_t ping_interval_ms = 5000;

// A client's transport, for one connection and for queries, broadcast ones included.
std::unique_ptr<Transport> open_enet();

// A server's transport, on a bound, non-blocking socket. It has all the 4,095 peers that ENet allows, for 2 MiB, so
// that even a full server has peers to spare for resuming players and for sending refusals.
std::unique_ptr<Transport> serve_enet(Socket socket);

}  // namespace snake
