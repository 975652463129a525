// The BSD sockets, as far as both systems have them.
#pragma once

#include <ws2tcpip.h>

#include <span>

namespace snake {

inline void set_option(int socket, int level, int name, int value) {
    ::setsockopt(static_cast<SOCKET>(socket), level, name, reinterpret_cast<const char*>(&value), sizeof value);
}

inline pollfd poll_for_input(int socket) { return {.fd = static_cast<SOCKET>(socket), .events = POLLRDNORM}; }

inline void poll_sockets(std::span<pollfd> sockets, int wait_ms) {
    ::WSAPoll(sockets.data(), static_cast<ULONG>(sockets.size()), wait_ms);
}

}  // namespace snake
