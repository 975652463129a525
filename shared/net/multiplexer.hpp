// Several of a server's transports as one. It numbers their peers anew, so that no two share a PeerId.
#pragma once

#include <list>

#include "shared/net/transport.hpp"

namespace snake {

class Multiplexer : public Transport {
public:
    Transport& add(std::unique_ptr<Transport> transport);

    // Destroys a transport that is not busy. Not from within `poll`.
    void remove(const Transport& transport);

    void poll(TransportListener& listener) override;
    void flush() override;
    void send_datagram(Address to, ByteView datagram) override;
    void send(PeerId peer, Channel channel, ByteView packet) override;
    void close(PeerId peer) override;
    [[nodiscard]] bool busy() const override;
    [[nodiscard]] std::vector<int> descriptors() const override;
    [[nodiscard]] Traffic traffic() const override;

protected:
    // Hands over a datagram as if `transport` had received it, so that the reply leaves by that transport.
    void deliver_datagram(Transport& transport, TransportListener& listener, Address from, ByteView datagram);

private:
    class Renumbering;

    struct Member {
        std::unique_ptr<Transport> transport;
        std::vector<PeerId> outer_ids{};  // by the transport's own PeerId
    };

    struct Peer {
        Transport* transport = nullptr;  // null for a free slot
        PeerId inner_id{};
    };

    Peer& peer_of(PeerId id) { return peers_[static_cast<std::size_t>(id)]; }
    Peer release(PeerId id);

    std::list<Member> members_;
    std::vector<Peer> peers_;  // by the PeerId that the listener knows
    std::vector<PeerId> free_ids_;
    Transport* replying_ = nullptr;
    Traffic removed_traffic_;
};

}  // namespace snake
