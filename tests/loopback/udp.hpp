// A bare UDP socket on 127.0.0.1, for what ENet would never send or show.
#pragma once

#include <optional>

#include "shared/base/bytes.hpp"
#include "shared/net/address.hpp"

namespace snake {

class LoopbackUdp {
public:
    struct Datagram {
        std::uint16_t port;
        Bytes bytes;
    };

    LoopbackUdp();
    LoopbackUdp(const LoopbackUdp&) = delete;
    LoopbackUdp& operator=(const LoopbackUdp&) = delete;
    ~LoopbackUdp();

    void send(std::uint16_t port, ByteView bytes) const;
    [[nodiscard]] std::optional<Datagram> receive() const;
    [[nodiscard]] Address address() const;
    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

}  // namespace snake
