// A modified client: it completes the handshake and then sends whatever the test likes.
#pragma once

#include "client/netcode/connection.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {

class ScriptedClient final : private Connection::Owner {
public:
    // Runs the simulation until it has joined or been refused. It adds itself to Simulation::on_server_tick, and clears
    // that when it goes.
    explicit ScriptedClient(Simulation& simulation, const JoinPlan& join = {.name = "script"});
    ScriptedClient(const ScriptedClient&) = delete;
    ScriptedClient& operator=(const ScriptedClient&) = delete;
    ~ScriptedClient() override { simulation_->on_server_tick = nullptr; }

    void send(const ClientMessage& message);
    void steer(const TurnInput& turn_input) { steer(turn_input, world().tick); }
    void steer(TurnInput turn_input, Tick ack_tick, std::optional<Tick> answered = std::nullopt);

    // As the server has them.
    [[nodiscard]] const World& world() const;
    [[nodiscard]] const Snake* snake() const { return world().snake_of(seat()); }
    [[nodiscard]] SeatId seat() const { return welcome.value().seats.players[0].value().seat.value(); }

    std::function<void()> each_tick;
    std::optional<Welcome> welcome;
    std::optional<LastLook> look;  // the latest
    std::vector<Notice> notices;
    std::optional<Ending> ending;

private:
    void on_message(Connection& from, Channel channel, const ServerMessage& message) override;
    void on_ending(Ending how) override { ending = std::move(how); }

    Simulation* simulation_;
    SimulatedLink link_{{}, 0};
    JoinOptions options_;
    NetworkStats stats_;
    Connection connection_;
    std::uint32_t sequence_ = 0;
};

}  // namespace snake
