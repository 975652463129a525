// A network on a virtual clock. Its sockets behave as ENet's do where that matters: a connect needs a cookie, reliable
// packets are fragmented and sent again with a doubling delay, and a connection dies silently when its address changes.
#pragma once

#include "tests/sim/network.hpp"

namespace snake {

class VirtualNetwork final : public Network {
public:
    static constexpr Address server_address{loopback_ip, default_port};

    std::unique_ptr<Transport> listen() override;
    std::unique_ptr<Transport> open(SimulatedLink& link, Ip ip) override;
    Address route(SimulatedLink& /*link*/) override { return server_address; }
    void pass_time(Time until) override { now = until; }

private:
    class Endpoint;

    std::vector<Endpoint*> endpoints_{nullptr};  // the server's comes first; null for one that is closed
    std::uint32_t connections_ = 0;
};

}  // namespace snake
