// Real ENet sockets on 127.0.0.1 for a Simulation. Its clock runs no faster than the real one, which ENet reads, and
// on a loaded machine it simply runs slower. ENet then resends sooner, so a test must not rest on which packet is lost.
#pragma once

#include "tests/loopback/relay.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {

class LoopbackNetwork final : public Network {
public:
    enum class Route : std::uint8_t { direct, relayed };

    explicit LoopbackNetwork(Route route) : route_{route} {}

    std::unique_ptr<Transport> listen() override;
    std::unique_ptr<Transport> open(SimulatedLink& link, Ip ip) override;
    Address route(SimulatedLink& link) override;
    void pass_time(Time until) override;

    [[nodiscard]] Address server_address() const { return server_; }
    Relay& relay_of(const SimPlayer& player) { return relays_.at(&player.link); }

private:
    Route route_;
    Address server_;
    Time real_ = std::chrono::steady_clock::now();
    std::map<const SimulatedLink*, Relay> relays_;
};

// A simulation over real sockets.
struct Loopback : Simulation {
    Loopback(ServerSettings chosen, LoopbackNetwork::Route route)
        : Simulation{1, std::move(chosen), nullptr, std::make_unique<LoopbackNetwork>(route)} {}

    LoopbackNetwork& sockets() { return static_cast<LoopbackNetwork&>(*network); }
};

}  // namespace snake
