#include "tests/loopback/udp.hpp"

#include <netinet/in.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace snake {
namespace {

sockaddr_in on_loopback(std::uint16_t port) { return {AF_INET, htons(port), {htonl(loopback_ip.v4())}, {}}; }

}  // namespace

LoopbackUdp::LoopbackUdp() : descriptor_{::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)} {
    const sockaddr_in any_port = on_loopback(0);
    const int buffer = 4 << 20;
    ::setsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &buffer, sizeof buffer);
    if (::bind(descriptor_, reinterpret_cast<const sockaddr*>(&any_port), sizeof any_port) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot open a UDP socket"};
    }
}

LoopbackUdp::~LoopbackUdp() { ::close(descriptor_); }

void LoopbackUdp::send(std::uint16_t port, ByteView bytes) const {
    const sockaddr_in to = on_loopback(port);
    ::sendto(descriptor_, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&to), sizeof to);
}

std::optional<LoopbackUdp::Datagram> LoopbackUdp::receive() const {
    std::array<std::uint8_t, 4096> buffer;
    sockaddr_in from{};
    socklen_t size = sizeof from;
    const ssize_t length =
        ::recvfrom(descriptor_, buffer.data(), buffer.size(), 0, reinterpret_cast<sockaddr*>(&from), &size);
    if (length < 0) return std::nullopt;
    return Datagram{ntohs(from.sin_port), {buffer.begin(), buffer.begin() + length}};
}

Address LoopbackUdp::address() const {
    sockaddr_in bound{};
    socklen_t size = sizeof bound;
    ::getsockname(descriptor_, reinterpret_cast<sockaddr*>(&bound), &size);
    return {loopback_ip, ntohs(bound.sin_port)};
}

}  // namespace snake
