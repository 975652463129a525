// A server's Transport whose clients are in the same program and thread. Nothing is lost or delayed.
#pragma once

#include "shared/net/transport.hpp"

namespace snake::web {

class MemoryNetwork final : public Transport {
public:
    static constexpr Address server_address{loopback_ip, default_port};

    // A client's transport. It may outlive this.
    std::unique_ptr<Transport> open_client();

    void poll(TransportListener& listener) override;
    void flush() override {}
    void send_datagram(Address to, ByteView datagram) override;
    void send(PeerId peer, Channel channel, ByteView packet) override;
    void close(PeerId peer) override;

private:
    struct Link;
    class Client;

    // By PeerId, which is also the client's port.
    std::vector<std::shared_ptr<Link>> links_;
};

}  // namespace snake::web
