#include "tests/sim/scripted_client.hpp"

namespace snake {

Puppet::Puppet(Simulation& simulation, Join join)
    : simulation_{&simulation},
      options_{simulation.network->route(line_), KeyPair::generate(), std::move(join)},
      connection_{options_, simulation.network->open(line_, loopback_ip), *this, stats_, simulation.now()} {
    simulation.on_server_tick = [this] {
        connection_.poll(simulation_->now());
        if (each_tick && !ending) each_tick();
    };
    simulation.run_until([&] { return welcome || ending; });
}

void Puppet::send(const ClientMessage& message) {
    connection_.send(std::holds_alternative<Input>(message) ? Channel::stream : Channel::reliable, message);
}

void Puppet::steer(const Steering& steering) { send(Input{++sequence_, world().tick, 0, steering}); }

const World& Puppet::world() const {
    for (const PlayerReport& report : simulation_->server().players()) {
        if (report.identity == options_.identity.public_key) return *simulation_->server().world_of(report.id);
    }
    throw Violation{"the server does not know the puppet"};
}

void Puppet::on_message(Connection& /*from*/, Channel /*channel*/, const ServerMessage& message) {
    if (const auto* greeting = std::get_if<Welcome>(&message)) welcome = *greeting;
}

}  // namespace snake
