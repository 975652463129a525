// The network as the server and the client see it. The real transports are in shared/platform; the tests simulate one.
#pragma once

#include <functional>
#include <memory>

#include "shared/base/bytes.hpp"
#include "shared/base/capped.hpp"
#include "shared/base/time.hpp"
#include "shared/net/address.hpp"

namespace snake {

// A connection's slot in its transport. It is used again once that connection has ended.
enum class PeerId : std::uint16_t {};

// Separate, so that a lost reliable packet never holds up the updates.
enum class Channel : std::uint8_t {
    unreliable,  // may be lost or reordered
    reliable,    // arrives once and in order
};

// Totals of payload, the transport's own headers included.
struct Traffic {
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t datagrams_sent = 0;
    std::uint64_t datagrams_received = 0;

    Traffic& operator+=(const Traffic& more) {
        bytes_sent += more.bytes_sent;
        bytes_received += more.bytes_received;
        datagrams_sent += more.datagrams_sent;
        datagrams_received += more.datagrams_received;
        return *this;
    }
};

// What a transport delivers. The bytes are valid only during the call.
class TransportListener {
public:
    virtual ~TransportListener() = default;

    // A datagram outside any connection: a query or its reply.
    virtual void on_datagram(Address from, ByteView datagram) = 0;

    // Asked before a connect takes a slot or draws a reply.
    virtual bool admits(Address /*from*/, std::uint32_t /*cookie*/) { return false; }

    // The limit counts connections that are half open or still closing too, which only the transport knows of.
    [[nodiscard]] virtual int most_peers_per_ip() const { return 0; }

    virtual void on_connect(PeerId /*peer*/, Address /*from*/) {}
    virtual void on_packet(PeerId /*peer*/, Channel /*channel*/, ByteView /*packet*/) {}
    virtual void on_disconnect(PeerId /*peer*/) {}
};

// A transport belongs to one thread.
class Transport {
public:
    virtual ~Transport() = default;

    // Delivers what has arrived, up to a budget, without blocking.
    virtual void poll(TransportListener& listener) = 0;
    virtual void flush() = 0;

    // A server calls this only to reply, from within `on_datagram`.
    virtual void send_datagram(Address to, ByteView datagram) = 0;

    // For a client's transport only.
    virtual void connect(Address /*to*/, std::uint32_t /*cookie*/) {}

    virtual void send(PeerId peer, Channel channel, ByteView packet) = 0;

    // Ends the connection once its reliable packets are delivered. The listener hears nothing more of the peer.
    virtual void close(PeerId peer) = 0;

    // True while any connection is open, opening or still delivering its last packets.
    [[nodiscard]] virtual bool busy() const { return false; }

    // The descriptors that become readable when there is something to poll, for a caller that sleeps until then.
    [[nodiscard]] virtual std::vector<int> descriptors() const { return {}; }

    [[nodiscard]] virtual Traffic traffic() const { return {}; }
};

inline constexpr std::size_t max_fleet_name = 63;  // as a label in DNS

inline bool is_fleet_name(std::string_view name) {
    return !name.empty() && name.size() <= max_fleet_name &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

// One of the servers behind a link.
struct FleetServer {
    std::string name;       // by which the proxy knows it; empty for a server that is alone
    std::string address{};  // HOST:PORT for UDP; empty for none

    bool operator==(const FleetServer&) const = default;
    void serialize(auto& archive) { archive(capped<max_fleet_name>(name), capped<max_address_characters>(address)); }
};

// One way to reach a server: one of its addresses, over one transport.
struct Route {
    Address server;
    std::function<std::unique_ptr<Transport>()> open;  // a client's transport, on a new port each time
    Duration delay{};                                  // before it is tried, so that better routes get a head start
    bool tcp = false;                                  // so a lost packet holds up all that follow it
    std::function<std::unique_ptr<Transport>(const FleetServer&)> open_to{};  // as `open`, to that server of a fleet
};

}  // namespace snake
