// The network as the server and client logic see it. ENet implements it for real; the tests also simulate it.
#pragma once

#include <functional>
#include <memory>

#include "shared/base/bytes.hpp"
#include "shared/net/address.hpp"

namespace snake {

// A connection's slot in its socket. It is used again once that connection has ended.
enum class PeerId : std::uint16_t {};

// Separate, so that a lost reliable packet never holds up the stream.
enum class Channel : std::uint8_t {
    unreliable,  // may be lost or reordered
    reliable,    // arrives once and in order
};

// What a socket delivers. The bytes are valid only during the call.
class TransportListener {
public:
    virtual ~TransportListener() = default;

    virtual void on_datagram(Address from, ByteView datagram) = 0;
    // Asked before a connect takes a slot or draws a reply.
    virtual bool admits(Address /*from*/, std::uint32_t /*cookie*/) { return false; }
    // Counting those that are only half open or still closing, which the receiver does not know of.
    [[nodiscard]] virtual int most_peers_per_ip() const { return 0; }
    virtual void on_connect(PeerId /*peer*/, Address /*from*/) {}
    virtual void on_packet(PeerId /*peer*/, Channel /*channel*/, ByteView /*packet*/) {}
    virtual void on_disconnect(PeerId /*peer*/) {}
};

class Transport {
public:
    virtual ~Transport() = default;

    // Delivers what has arrived, up to a budget, without blocking.
    virtual void poll(TransportListener& receiver) = 0;
    virtual void flush() = 0;

    virtual void send_datagram(Address to, ByteView datagram) = 0;
    virtual void connect(Address to, std::uint32_t cookie) = 0;
    virtual void send(PeerId peer, Channel channel, ByteView packet) = 0;

    // Ends the connection once its reliable packets are delivered. Nothing more is heard of the peer.
    virtual void close(PeerId peer) = 0;
};

// Opens a client's socket on a new port.
using TransportFactory = std::function<std::unique_ptr<Transport>()>;

}  // namespace snake
