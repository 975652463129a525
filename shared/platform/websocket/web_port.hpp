// A server's TCP port: the page over HTTP, and the game over WebSocket at /play.
//
// A thread of its own does all the socket work, so no caller can delay a tick. It and the game thread exchange batches
// of whole messages.
#pragma once

#include <functional>

#include "shared/net/transport.hpp"
#include "shared/platform/websocket/site.hpp"

namespace snake {

// The most at once. Each is less where the process may open few files, so that some are left for the records.
inline constexpr std::size_t most_page_connections = 1024;
inline constexpr std::size_t most_websockets = 8192;

// Takes a line about callers who are turned away, at most one a minute of each kind. It is called on the web thread.
using WebWarning = std::function<void(std::string_view)>;

// On 0.0.0.0 it listens on IPv6 too, if the machine has it. Throws std::system_error naming the address, as when the
// port is in use.
std::unique_ptr<Transport> serve_web(Address address, Site site, WebWarning warn);

}  // namespace snake
