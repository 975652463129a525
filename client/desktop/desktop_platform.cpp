#include "client/desktop/desktop_platform.hpp"

#include <iostream>
#include <map>
#include <set>
#include <thread>

#include "client/local_game.hpp"
#include "server/runtime/embedded_server.hpp"
#include "shared/platform/background.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/routes.hpp"

namespace snake::view {
namespace {

constexpr std::string_view no_page =
    "No page is built, so only the desktop game can join. To build one, run ./run build web.";

std::vector<Ip> own_addresses() {
    // A network with no broadcast address is usually a VPN, which guests in the same room are not on.
    std::vector<Ip> addresses;
    for (const bool broadcasts : {true, false}) {
        for (const Interface& one : network_interfaces()) {
            if (one.broadcast.has_value() == broadcasts) addresses.push_back(one.ip);
        }
    }
    return addresses;
}

HostStatus status_at(Address bind, bool serves_page) {
    HostStatus status{.serves_page = serves_page, .news = serves_page ? "" : std::string{no_page}};
    if (bind.ip == any_ip) {
        for (const Ip ip : own_addresses()) status.addresses.push_back({ip, bind.port});
    }
    if (status.addresses.empty()) status.addresses.push_back({bind.ip == any_ip ? loopback_ip : bind.ip, bind.port});
    return status;
}

HostStatus with_router_news(HostStatus status, const PortMapping& mapping) {
    using enum PortMapping::State;
    status.wants_internet = mapping.state != off;
    if (mapping.state == open) status.addresses.insert(status.addresses.begin(), mapping.address);
    const std::map<PortMapping::State, std::string> news{
        {asking, "Asking your router…"}, {open, "It is open to the internet."}, {failed, mapping.problem}};
    if (status.wants_internet) status.news += (status.news.empty() ? "" : "\n") + news.at(mapping.state);
    return status;
}

LocalServer embed_server(const LocalGame& game, const std::filesystem::path& folder) {
    const auto server =
        std::make_shared<EmbeddedServer>(server_settings_for(game), game.bind.value_or(Address{loopback_ip, 0}), folder,
                                         game.bind ? Hosting::for_friends : Hosting::solo);
    const Address bound = server->address();
    const ServerAddress own{to_string(bound.ip == any_ip ? loopback_ip : bound.ip), bound.port, Via::udp};
    LocalServer local{find_routes(own).front(), [server] { return server->game().failure(); }};
    if (!game.bind) return local;

    HostStatus status = status_at(bound, server->port().has_page());
    if (const std::string& problem = server->port().web_problem(); !problem.empty()) {
        status.news = "Browsers cannot join: " + problem + ".";
    }
    local.status = [server, status] { return with_router_news(status, server->internet()); };
    local.open_to_internet = [server](bool open) { server->open_to_internet(open); };
    return local;
}

std::vector<ServerListEntry> query_servers(const std::string& address, ServerQuery::Kind kind) {
    using std::chrono::steady_clock;
    const std::vector<Route> routes = find_routes(parse_address(address));
    ServerQuery query{routes, kind, steady_clock::now()};
    while (query.advance(steady_clock::now())) std::this_thread::sleep_for(std::chrono::milliseconds{1});
    if (query.found().empty())
        throw std::runtime_error{"No server answers at " + to_string(routes.front().server) + "."};

    // A server on this machine answers on each of its networks, and is listed once.
    const std::vector<Ip> own = own_addresses();
    std::set<std::pair<std::uint16_t, std::string>> listed;
    std::vector<ServerListEntry> found;
    for (const ServerListEntry& server : query.found()) {
        const bool local = std::ranges::find(own, server.address.ip) != own.end();
        if (!local || listed.emplace(server.address.port, server.info.name).second) found.push_back(server);
    }
    return found;
}

}  // namespace

Platform desktop_platform(const std::filesystem::path& games_folder) {
    return {
        .start_server = [games_folder](const LocalGame& game) { return embed_server(game, games_folder); },
        .find_routes =
            [](const std::string& address) {
                return in_background([=] { return find_routes(parse_address(address)); });
            },
        .query_servers =
            [](const std::string& address, ServerQuery::Kind kind) {
                return in_background([=] { return query_servers(address, kind); });
            },
        .log = [](const std::string& line) { std::cerr << "snake-client: " + line + "\n"; },
        .can_record = true,
        .can_fill_screen = true,
        .can_set_frame_rate = true,
        .can_quit = true,
    };
}

}  // namespace snake::view
