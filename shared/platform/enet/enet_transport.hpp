// The one ENet adapter. A socket belongs to one thread.
#pragma once

#include "shared/base/time.hpp"
#include "shared/net/transport.hpp"

namespace snake {

// Pings only serve to time the resending of reliable packets. At ENet's two a second, they and their answers would be
// an eighth of all datagrams.
inline constexpr std::uint32_t ping_interval_ms = 5000;
inline constexpr int wanted_receive_buffer_bytes = 4 << 20;

// UDP payload, ENet's headers included.
struct Traffic {
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t datagrams_sent = 0;
    std::uint64_t datagrams_received = 0;
};

class EnetTransport : public Transport {
public:
    // Has all the 4,095 peers that ENet allows, for 2 MiB: unused ones cost no time, and spare ones let a full server
    // resume and refuse. Port 0 picks a free one. Throws std::system_error naming the address, as when the port is in
    // use.
    static std::unique_ptr<EnetTransport> listen(Address address);

    // For one connection, and for queries, broadcast ones included. It serves as a TransportFactory.
    static std::unique_ptr<EnetTransport> open();

    [[nodiscard]] virtual Address address() const = 0;
    [[nodiscard]] virtual Traffic traffic() const = 0;

    // What the kernel granted of `wanted_receive_buffer_bytes`.
    [[nodiscard]] virtual int receive_buffer_bytes() const = 0;

    // The file descriptor, for a caller that sleeps until a datagram comes.
    [[nodiscard]] virtual int descriptor() const = 0;

    // True while any connection is open, opening or still delivering its last packets.
    [[nodiscard]] virtual bool busy() const = 0;
};

}  // namespace snake
