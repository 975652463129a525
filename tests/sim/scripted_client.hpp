// A modified client: it completes the handshake and then sends whatever the test likes.
#pragma once

#include "client/netcode/connection.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {

class Puppet final : private Connection::Owner {
public:
    // Runs the simulation until it has joined or been refused. It takes over Simulation::on_server_tick.
    explicit Puppet(Simulation& simulation, Join join = {.name = "puppet"});
    Puppet(const Puppet&) = delete;
    Puppet& operator=(const Puppet&) = delete;
    ~Puppet() override { simulation_->on_server_tick = nullptr; }

    void send(const ClientMessage& message);
    void steer(const Steering& steering);

    // As the server has them.
    [[nodiscard]] const World& world() const;
    [[nodiscard]] const Snake* snake() const { return world().snake_of(welcome.value().seat.value()); }

    std::function<void()> each_tick;
    std::optional<Welcome> welcome;
    std::optional<Ending> ending;

private:
    void on_message(Connection& from, Channel channel, const ServerMessage& message) override;
    void on_ending(Ending how) override { ending = std::move(how); }

    Simulation* simulation_;
    Line line_{{}, 0};
    JoinOptions options_;
    LinkStats stats_;
    Connection connection_;
    std::uint32_t sequence_ = 0;
};

}  // namespace snake
