// What a Simulation runs over: a clock, sockets, and a way from each player's line to the server.
#pragma once

#include "shared/net/transport.hpp"
#include "tests/sim/simulated_link.hpp"

namespace snake {

class Network {
public:
    virtual ~Network() = default;

    // The network must outlive its sockets, and so must a client's line.
    virtual std::unique_ptr<Transport> listen() = 0;
    virtual std::unique_ptr<Transport> open(SimulatedLink& link, Ip ip) = 0;

    // For a fleet. A client's socket leads to the server with that name, or as by a proxy to each in turn.
    virtual std::unique_ptr<Transport> listen_as(const std::string& /*name*/) { return listen(); }
    virtual std::unique_ptr<Transport> open_to(const std::string& /*name*/, SimulatedLink& link, Ip ip) {
        return open(link, ip);
    }

    // The address at which a client on this line reaches the server.
    virtual Address route(SimulatedLink& link) = 0;

    virtual void pass_time(Time until) = 0;

    Time now = Time{} + std::chrono::hours{1};
};

}  // namespace snake
