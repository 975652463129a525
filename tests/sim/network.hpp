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

    // The address at which a client on this line reaches the server.
    virtual Address route(SimulatedLink& link) = 0;

    virtual void pass_time(Time until) = 0;

    Time now = Time{} + std::chrono::hours{1};
};

}  // namespace snake
