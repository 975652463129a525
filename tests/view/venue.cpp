#include "tests/view/venue.hpp"

#include <thread>

#include "client/desktop/desktop_platform.hpp"
#include "client/local_game.hpp"
#include "tests/sim/virtual_network.hpp"
#include "tests/support/process.hpp"
#include "tests/view/gamer.hpp"

namespace snake::view {

// A server on a network of its own. Its rooms are seeded, so snakes and food start in the same places in every run.
struct Venue::Site {
    Site(ServerSettings chosen, std::shared_ptr<Services> given)
        : settings{std::move(chosen)}, services{std::move(given)} {
        settings.room.seed = settings.room.seed.value_or(1);
        for (auto& [name, room] : settings.rooms) room.seed = room.seed.value_or(1);
    }

    ServerSettings settings;
    std::shared_ptr<Services> services;
    KeyPair identity = KeyPair::generate();
    VirtualNetwork network{};
    std::unique_ptr<Transport> transport = network.listen();
    std::unique_ptr<Server> server{};
};

std::string Venue::open_server(const ServerSettings& settings, std::shared_ptr<Services> services) {
    const auto port = static_cast<std::uint16_t>(default_port + sites_.size());
    sites_[port] = std::make_shared<Site>(settings, std::move(services));
    std::string address = to_string(Address{loopback_ip, port});
    start_server(address);
    return address;
}

Server& Venue::server_at(const std::string& address) { return *site_at(address).server; }

void Venue::stop_server(const std::string& address) { site_at(address).server.reset(); }

void Venue::start_server(const std::string& address) {
    Site& site = site_at(address);
    site.network.now = now_;
    site.transport.reset();
    site.transport = site.network.listen();
    site.server = std::make_unique<Server>(site.settings, site.identity, *site.transport, *site.services, now_);
}

Route Venue::route_to(const std::string& address, SimulatedLink& link) {
    return {.server = VirtualNetwork::server_address,
            .open = [&site = site_at(address), &link] { return site.network.open(link, loopback_ip); },
            .tcp = link.conditions.tcp};
}

GameServer Venue::start_local(const LocalGame& game) {
    const std::string address = open_server(server_settings_for(game));
    const std::shared_ptr<Site> running{&site_at(address), [](Site* site) { site->server->shut_down(); }};
    SoloServer local{route_to(address, add_link()), [running] { return std::nullopt; }};
    if (!game.bind) return local;
    const Address at{loopback_ip, parse_address(address).port};
    return HostedServer{local, game.password, [at] { return HostStatus{{at}}; }, [](bool /*open*/) {}};
}

Platform Venue::platform(const std::filesystem::path& games_folder, SimulatedLink& link) {
    Platform platform = desktop_platform(games_folder);
    if (clock_ == Clock::real) return platform;
    platform.start_server = [this](const LocalGame& game) { return start_local(game); };
    platform.find_routes = [this, &link](const std::string& address) {
        return ready_future(std::vector{route_to(address, link)});
    };
    platform.query_servers = [this, &link](const std::string& address, ServerQuery::Kind kind) {
        queries_.push_back(std::make_unique<Query>(Query{{{route_to(address, link)}, kind, now_}}));
        return queries_.back()->result.get_future();
    };
    return platform;
}

void Venue::step(Gamer* watcher) {
    if (clock_ == Clock::real) std::this_thread::sleep_for(std::chrono::milliseconds{15});
    now_ += one_tick;
    for (const auto& [port, site] : sites_) {
        site->network.now = now_;
        if (site->server) site->server->advance(now_);
    }
    std::erase_if(queries_, [this](const std::unique_ptr<Query>& pending) {
        if (pending->query.advance(now_)) return false;
        pending->result.set_value(pending->query.found());
        return true;
    });
    for (Gamer* gamer : gamers) gamer == watcher ? gamer->frame(now()) : gamer->app.update_unseen(now());
}

Duration Venue::patience() const { return clock_ == Clock::real ? Duration{test_patience} : std::chrono::minutes{3}; }

void Venue::pass(Duration length) {
    for (const Time end = now() + length; now() < end;) step();
}

}  // namespace snake::view
