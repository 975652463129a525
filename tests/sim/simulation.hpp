// The real server and real clients on one thread, by default over a virtual network. Everything that steers a game
// comes from the seed.
#pragma once

#include <deque>

#include "server/core/server.hpp"
#include "tests/sim/player.hpp"
#include "tests/sim/virtual_network.hpp"

namespace snake {

class Simulation {
public:
    explicit Simulation(std::uint64_t seed, ServerSettings chosen = {}, Services* services = nullptr,
                        std::unique_ptr<Network> over = std::make_unique<VirtualNetwork>());

    SimPlayer& add(const PlayerPlan& plan = {});

    // Adds a player and runs until it has a world.
    SimPlayer& join(const PlayerPlan& plan = {});

    // All of these throw Violation if a replica differs from the server at any tick.
    void run_for(Duration length);
    void run_until(const std::function<bool()>& done, Duration patience = std::chrono::seconds{120});

    // A fleet has a server in each of several places. Starting one kills any that is there.
    void start_server(std::size_t place, Services& services);
    void kill_server(std::size_t place);
    void stall_server(Duration length, std::size_t place = 0) { machines_.at(place).due = now() + length; }
    void restart_server() { start_server(0, *services_); }

    // Called around each of the server's advances.
    std::function<void()> before_server_tick;
    std::function<void()> on_server_tick;

    [[nodiscard]] Server& server(std::size_t place = 0) const { return *machines_.at(place).server; }
    [[nodiscard]] Time now() const { return network->now; }

    // The server's own world, seat and snake for a player. The snake is null while it has none.
    [[nodiscard]] const World& truth(const SimPlayer& player) const;
    [[nodiscard]] const Seat& seat_of(const SimPlayer& player) const;
    [[nodiscard]] const Snake* snake_of(const SimPlayer& player) const;

    // Connected, and no further behind the server than its line explains.
    [[nodiscard]] bool current(const SimPlayer& player) const;

    ServerSettings settings;
    std::unique_ptr<Network> network;
    std::deque<SimPlayer> players;

private:
    struct Machine {
        std::string name;
        std::unique_ptr<Transport> transport;
        std::unique_ptr<Server> server;
        Time due = Time::max();
    };

    void step(Time limit);
    void tick_server(Machine& machine);
    [[nodiscard]] const World* world_of(const SimPlayer& player) const;

    Rng rng_;
    Services no_services_;
    Services* services_;
    KeyPair identity_ = KeyPair::generate();
    std::map<const SimPlayer*, std::optional<SeatId>> seats_;
    std::vector<Machine> machines_;
};

// One listed room of this kind, with no end to its round unless the mode has one.
ServerSettings one_room(Mode mode = Mode::arena, int bots = 0);

}  // namespace snake
