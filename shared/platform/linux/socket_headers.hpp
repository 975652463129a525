// The BSD sockets, as far as both systems have them.
#pragma once

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

#include <span>

namespace snake {

inline void set_option(int socket, int level, int name, int value) {
    ::setsockopt(socket, level, name, &value, sizeof value);
}

inline pollfd poll_for_input(int socket) { return {.fd = socket, .events = POLLIN}; }
inline void poll_sockets(std::span<pollfd> sockets, int wait_ms) { ::poll(sockets.data(), sockets.size(), wait_ms); }

}  // namespace snake
