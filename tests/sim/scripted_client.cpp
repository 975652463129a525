#include "tests/sim/scripted_client.hpp"

namespace snake {

ScriptedClient::ScriptedClient(Simulation& simulation, const JoinPlan& join)
    : simulation_{&simulation},
      options_{KeyPair::generate(), join_of(join)},
      connection_{options_,
                  {simulation.network->route(link_), [&] { return simulation.network->open(link_, loopback_ip); }},
                  *this,
                  stats_,
                  simulation.now()} {
    simulation.on_server_tick = [this, earlier = simulation.on_server_tick] {
        if (earlier) earlier();
        connection_.poll(simulation_->now());
        if (each_tick && !ending) each_tick();
    };
    simulation.run_until([&] { return welcome || ending; });
}

void ScriptedClient::send(const ClientMessage& message) {
    const bool input = std::holds_alternative<Input>(message);
    connection_.send(input ? Channel::unreliable : Channel::reliable, message);
}

void ScriptedClient::steer(TurnInput turn_input, Tick ack_tick, std::optional<Tick> answered) {
    turn_input.look = answered;
    send(Input{++sequence_, ack_tick, 0, {std::move(turn_input)}});
}

const World& ScriptedClient::world() const {
    const World* world = simulation_->server().world_of(welcome.value().seats.players[0].value().id);
    if (world == nullptr) throw Violation{"the server does not know the scripted client"};
    return *world;
}

void ScriptedClient::on_message(Connection& /*from*/, Channel /*channel*/, const ServerMessage& message) {
    if (const auto* greeting = std::get_if<Welcome>(&message)) welcome = *greeting;
    if (const auto* offer = std::get_if<LastLook>(&message)) look = *offer;
    if (const auto* notice = std::get_if<Notice>(&message)) notices.push_back(*notice);
}

}  // namespace snake
