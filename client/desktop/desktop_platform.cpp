#include "client/desktop/desktop_platform.hpp"

#include <iostream>
#include <set>
#include <thread>

#include "server/runtime/embedded_server.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/routes.hpp"

namespace snake::view {
namespace {

// Unlike that of std::async, this future can be dropped without waiting. So `work` must own all that it uses.
template <class Work>
auto in_background(Work work) {
    std::packaged_task<std::invoke_result_t<Work>()> task{std::move(work)};
    auto result = task.get_future();
    std::thread{std::move(task)}.detach();
    return result;
}

LocalServer embed_server(const LocalGame& game, const std::filesystem::path& folder) {
    ServerSettings settings{.name = clean_text(game.name, max_server_name_characters), .password = game.password};
    settings.room.setup.mode = game.mode;
    settings.room.bot_strength = game.bots;
    const auto server = std::make_shared<EmbeddedServer>(settings, game.bind, folder);
    return {server->address(), [server] { return server->game().failure(); }};
}

std::vector<Ip> own_addresses() {
    std::vector<Ip> addresses;
    for (const Interface& interface : network_interfaces()) addresses.push_back(interface.ip);
    return addresses;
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
        .own_addresses = own_addresses,
        .log = [](const std::string& line) { std::cerr << "snake-client: " + line + "\n"; },
    };
}

}  // namespace snake::view
