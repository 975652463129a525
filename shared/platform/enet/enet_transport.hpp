// The Transport over ENet: one UDP socket and its peers.
#pragma once

#include "shared/net/transport.hpp"
#include "shared/platform/descriptor.hpp"

namespace snake {

// Pings only serve to time the resending of reliable packets. At ENet's two a second, they and their answers would be
// an eighth of all datagrams.
inline constexpr std::uint32_t ping_interval_ms = 5000;

// A client's, for one connection and for queries, broadcast ones included.
std::unique_ptr<Transport> open_enet();

// A server's, on a bound, non-blocking socket. It has all the 4,095 peers that ENet allows, for 2 MiB: unused ones cost
// no time, and spare ones let a full server resume and refuse.
std::unique_ptr<Transport> serve_enet(Descriptor socket);

}  // namespace snake
