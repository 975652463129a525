#include "tests/sim/scripted_client.hpp"

namespace snake {

ScriptedClient::ScriptedClient(Simulation& simulation, Join join)
    : simulation_{&simulation},
      options_{KeyPair::generate(), std::move(join)},
      connection_{options_,
                  {simulation.network->route(link_), [&] { return simulation.network->open(link_, loopback_ip); }},
                  *this,
                  stats_,
                  simulation.now()} {
    simulation.on_server_tick = [this] {
        connection_.poll(simulation_->now());
        if (each_tick && !ending) each_tick();
    };
    simulation.run_until([&] { return welcome || ending; });
}

void ScriptedClient::send(const ClientMessage& message) {
    connection_.send(std::holds_alternative<Input>(message) ? Channel::unreliable : Channel::reliable, message);
}

void ScriptedClient::steer(const TurnInput& turn_input) { send(Input{++sequence_, world().tick, 0, turn_input}); }

const World& ScriptedClient::world() const {
    for (const PlayerReport& report : simulation_->server().players()) {
        if (report.identity == options_.identity.public_key) return *simulation_->server().world_of(report.id);
    }
    throw Violation{"the server does not know the scripted client"};
}

void ScriptedClient::on_message(Connection& /*from*/, Channel /*channel*/, const ServerMessage& message) {
    if (const auto* greeting = std::get_if<Welcome>(&message)) welcome = *greeting;
}

}  // namespace snake
