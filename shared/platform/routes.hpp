// From an address as typed to the routes that a client should try.
#pragma once

#include "shared/net/transport.hpp"

namespace snake {

inline constexpr std::size_t most_addresses_tried = 16;

// Best first: UDP to each IPv4 address, and after its head start WebSocket to every address. For 255.255.255.255 there
// is a UDP route for each network. It blocks and throws as `resolve` does.
std::vector<Route> find_routes(const ServerAddress& server);

}  // namespace snake
