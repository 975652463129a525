#include "tests/sim/simulation.hpp"

namespace snake {

ServerSettings one_room(Mode mode, int bots) {
    ServerSettings settings;
    settings.room.setup.mode = mode;
    settings.room.setup.round_length = Ticks{0};
    settings.room.bots = bots;
    settings.rooms["main"] = settings.room;
    return settings;
}

Simulation::Simulation(std::uint64_t seed, ServerSettings chosen, Services* services, std::unique_ptr<Network> over)
    : settings{std::move(chosen)},
      network{std::move(over)},
      rng_{seed},
      services_{services != nullptr ? services : &no_services_} {
    settings.room.seed = settings.room.seed.value_or(rng_.next());
    for (auto& [name, room] : settings.rooms) room.seed = room.seed.value_or(rng_.next());
    restart_server();
}

void Simulation::start_server(std::size_t place, Services& services) {
    machines_.resize(std::max(machines_.size(), place + 1));
    kill_server(place);
    auto& [name, transport, server, due] = machines_[place];
    name = services.home().name;
    transport = network->listen_as(name);
    server = std::make_unique<Server>(settings, identity_, *transport, services, now());
    due = server->next_tick_at();
}

void Simulation::kill_server(std::size_t place) {
    for (SimPlayer& player : players) {
        if (player.home == machines_[place].name) player.id = PlayerId{};  // which nobody has
    }
    machines_[place].server.reset();
    machines_[place] = {};
}

SimPlayer& Simulation::add(const PlayerPlan& plan) {
    const Ip ip = ipv4(loopback_ip.v4() + 1 + static_cast<std::uint32_t>(players.size()));
    return players.emplace_back(*network, plan, rng_.next(), ip);
}

SimPlayer& Simulation::join(const PlayerPlan& plan) {
    SimPlayer& player = add(plan);
    run_until([&] { return player.id && player.client->world() != nullptr; });
    return player;
}

const World* Simulation::world_of(const SimPlayer& player) const {
    const auto home =
        std::ranges::find_if(machines_, [&](const Machine& one) { return one.server && one.name == player.home; });
    return player.id && home != machines_.end() ? home->server->world_of(*player.id) : nullptr;
}

void Simulation::tick_server(Machine& machine) {
    if (before_server_tick) before_server_tick();
    machine.server->advance(now());
    if (on_server_tick) on_server_tick();
    machine.due = machine.server->next_tick_at();
    for (SimPlayer& player : players) {
        if (player.home != machine.name) continue;
        if (!player.id && player.client && player.client->welcome()) {
            seats_[&player] = player.client->seat();
            const PlayerId id = player.client->player()->id;
            if (machine.server->room_of(id) != nullptr) player.id = id;
        }
        if (const World* world = world_of(player)) player.witness(*world, seats_[&player]);
    }
}

void Simulation::step(Time limit) {
    Time soonest = std::min(limit, std::ranges::min_element(machines_, {}, &Machine::due)->due);
    for (const SimPlayer& player : players) soonest = std::min(soonest, player.next_frame());
    if (soonest > now()) network->pass_time(soonest);
    for (SimPlayer& player : players) {
        if (player.next_frame() <= now()) player.run_frame();
    }
    for (Machine& machine : machines_) {
        if (machine.due <= now()) tick_server(machine);
    }
}

void Simulation::run_for(Duration length) {
    for (const Time end = now() + length; now() < end;) step(end);
}

void Simulation::run_until(const std::function<bool()>& done, Duration patience) {
    for (const Time end = now() + patience; !done(); step(end)) {
        if (now() >= end) throw Violation{"the awaited state never came"};
    }
}

const World& Simulation::truth(const SimPlayer& player) const {
    const World* world = world_of(player);
    if (world == nullptr) throw Violation{"the server does not know the player"};
    return *world;
}

const Seat& Simulation::seat_of(const SimPlayer& player) const {
    return truth(player).seats.at(seats_.at(&player).value().value);
}

const Snake* Simulation::snake_of(const SimPlayer& player) const {
    return truth(player).snake_of(seats_.at(&player).value());
}

bool Simulation::current(const SimPlayer& player) const {
    if (!player.client || player.client->state() != ConnectionState::connected || player.client->world() == nullptr)
        return false;
    const World* world = world_of(player);
    const Ticks explained =
        std::chrono::ceil<Ticks>(player.link.conditions.delay + player.link.conditions.jitter) + Ticks{1};
    return world != nullptr && world->tick - (player.client->world()->tick + player.client->silence()) <= explained;
}

}  // namespace snake
