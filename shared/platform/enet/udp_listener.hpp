// A server's UDP port, on one address of the machine or on all.
//
// A client drops replies from any address but the one that it called, and ENet lets the kernel choose the sender. So
// each address that is called gets an ENet host bound to it. Every connection begins with a query, and a socket on the
// wildcard address catches the first.
#pragma once

#include <map>

#include "shared/net/multiplexer.hpp"
#include "shared/platform/enet/udp_socket.hpp"

namespace snake {

class UdpListener final : public Multiplexer {
public:
    static constexpr std::size_t most_addresses = 64;  // with connections at once

    // Port 0 picks a free one. Throws std::system_error naming the address, as when the port is in use.
    explicit UdpListener(Address address);

    [[nodiscard]] Address address() const { return address_; }

    // What the kernel granted of `wanted_receive_buffer_bytes`.
    [[nodiscard]] int receive_buffer_bytes() const { return receive_buffer_bytes_; }

    void poll(TransportListener& listener) override;
    [[nodiscard]] std::vector<int> descriptors() const override;

private:
    // Null if none can be made.
    Transport* host_at(Ip ip);

    Address address_;
    int receive_buffer_bytes_ = 0;
    std::optional<Socket> query_socket_;  // on the wildcard address, or on the bound address's broadcast address
    std::map<Ip, Transport*> hosts_;
};

}  // namespace snake
