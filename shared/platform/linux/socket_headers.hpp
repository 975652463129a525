// The BSD sockets, as far as both systems have them.
#pragma once

#include <arpa/inet.h>
#include <poll.h>

#include <span>

namespace snake {

inline pollfd poll_for_input(int socket) { return {.fd = socket, .events = POLLIN}; }
inline void poll_sockets(std::span<pollfd> sockets, int wait_ms) { ::poll(sockets.data(), sockets.size(), wait_ms); }

}  // namespace snake
