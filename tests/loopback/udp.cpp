#include "tests/loopback/udp.hpp"

#include <enet/enet.h>

#include <array>

namespace snake {

void LoopbackUdp::send(std::uint16_t port, ByteView bytes) const {
    send_datagrams(descriptor(), std::array{Departure{{loopback_ip, port}, bytes.size()}}, bytes);
}

std::optional<LoopbackUdp::Datagram> LoopbackUdp::receive() const {
    std::array<std::uint8_t, 4096> space;
    ENetBuffer buffer{};
    buffer.data = space.data();
    buffer.dataLength = space.size();
    ENetAddress from{};
    const int size = enet_socket_receive(socket_cast<ENetSocket>(descriptor()), &from, &buffer, 1);
    if (size <= 0) return std::nullopt;
    return Datagram{from.port, {space.begin(), space.begin() + size}};
}

Address LoopbackUdp::address() const {
    ENetAddress bound{};
    enet_socket_get_address(socket_cast<ENetSocket>(descriptor()), &bound);
    return {loopback_ip, bound.port};
}

}  // namespace snake
