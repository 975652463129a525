// A network on a virtual clock. Its sockets behave as ENet's do where that matters: a connect needs a cookie, reliable
// packets are fragmented and sent again with a doubling delay, and a connection dies silently when its address changes.
#pragma once

#include <map>

#include "tests/sim/network.hpp"

namespace snake {

class VirtualNetwork final : public Network {
public:
    static constexpr Address server_address{loopback_ip, default_port};

    std::unique_ptr<Transport> listen() override { return listen_as(""); }
    std::unique_ptr<Transport> open(SimulatedLink& link, Ip ip) override { return open_to("", link, ip); }
    std::unique_ptr<Transport> listen_as(const std::string& name) override;
    std::unique_ptr<Transport> open_to(const std::string& name, SimulatedLink& link, Ip ip) override;
    Address route(SimulatedLink& /*link*/) override { return server_address; }
    void pass_time(Time until) override { now = until; }

private:
    class Endpoint;

    std::map<std::string, Endpoint*> servers_;
    std::size_t turn_ = 0;                       // of the servers
    std::vector<Endpoint*> endpoints_{nullptr};  // of the clients, by port; null for one that is closed
    std::uint32_t connections_ = 0;
};

}  // namespace snake
