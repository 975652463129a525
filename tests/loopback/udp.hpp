// A bare UDP socket on 127.0.0.1, for what ENet would never send or show.
#pragma once

#include <optional>

#include "shared/platform/enet/udp_socket.hpp"

namespace snake {

class LoopbackUdp {
public:
    struct Datagram {
        std::uint16_t port;
        Bytes bytes;
    };

    void send(std::uint16_t port, ByteView bytes) const;
    [[nodiscard]] std::optional<Datagram> receive() const;
    [[nodiscard]] Address address() const;
    [[nodiscard]] int descriptor() const { return socket_.number(); }

private:
    Socket socket_ = bind_udp({loopback_ip, 0});
};

}  // namespace snake
