// Converts between Address and the operating system's sockaddr.
#pragma once

#include <netinet/in.h>

#include "shared/net/address.hpp"

namespace snake {

// The zero address for a family other than IPv4 and IPv6, such as a Unix socket's.
Address from_sockaddr(const sockaddr* raw);

struct SocketAddress {
    explicit SocketAddress(Address address);

    [[nodiscard]] const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }

    sockaddr_storage storage{};
    socklen_t size = 0;
};

}  // namespace snake
