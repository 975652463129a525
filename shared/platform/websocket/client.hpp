// A client's Transport over WebSocket, for IPv6 and for networks that let no UDP through.
#pragma once

#include "shared/net/transport.hpp"

namespace snake {

// It opens its socket at the first query, and again at a later one if that has failed. `host` is the server's name,
// by which a proxy in front of it chooses a site, and `path` is as in ServerAddress. `fleet_server` is
// the name of the server that the proxy should pick.
std::unique_ptr<Transport> open_websocket(const std::string& host, const std::string& path = {},
                                          const std::string& fleet_server = {});

}  // namespace snake
