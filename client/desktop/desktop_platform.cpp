#include "client/desktop/desktop_platform.hpp"

#include <iostream>
#include <map>
#include <set>
#include <thread>

#include "client/desktop/catalogues.hpp"
#include "client/local_game.hpp"
#include "client/view/stay/destination.hpp"
#include "client/view/words/sentence.hpp"
#include "server/runtime/embedded_server.hpp"
#include "shared/platform/background.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/routes.hpp"

namespace snake::view {
namespace {

// The network may change under a game, but asking the system at every frame would be slow.
class OwnAddresses {
public:
    const std::vector<Address>& of(Address bind) {
        const Time now = std::chrono::steady_clock::now();
        if (std::exchange(bind_, bind) == bind && now < fresh_until_) return addresses_;
        fresh_until_ = now + std::chrono::seconds{1};
        return addresses_ = reachable_addresses(bind);
    }

private:
    Address bind_;
    Time fresh_until_;
    std::vector<Address> addresses_;
};

// A server that the window knows as localhost has another address for everyone else.
std::string page_link_of(const std::string& address, OwnAddresses& own) {
    const ServerAddress server = parse_address(address);
    const bool here =
        fold_text(server.host) == "localhost" || server.host == "::1" || parse_ip(server.host) == loopback_ip;
    return here ? link_to(own.of({any_ip, server.port}).front()) : "http://" + canonical_address(address) + "/";
}

HostStatus with_router_news(HostStatus status, const PortMapping& mapping) {
    using enum PortMapping::State;
    status.wants_internet = mapping.state != off;
    if (mapping.state == open) status.addresses.insert(status.addresses.begin(), mapping.address);
    const std::map<PortMapping::State, std::string> news{
        {asking, tr("Asking your router…")}, {open, tr("It is open to the internet.")}, {failed, tr(mapping.problem)}};
    if (status.wants_internet) status.news = joined({status.news, news.at(mapping.state)}, "\n");
    return status;
}

GameServer embed_server(const LocalGame& game, const std::filesystem::path& folder) {
    const auto server =
        std::make_shared<EmbeddedServer>(server_settings_for(game), game.bind.value_or(Address{loopback_ip, 0}), folder,
                                         game.bind ? Hosting::for_friends : Hosting::solo);
    const Address bound = server->address();
    const ServerAddress own{to_string(bound.ip == any_ip ? loopback_ip : bound.ip), bound.port, Via::udp};
    SoloServer local{find_routes(own).front(), [server] { return server->game().failure(); }};
    if (!game.bind) return local;

    const auto status = [server, bound, own = std::make_shared<OwnAddresses>()] {
        HostStatus now{own->of(bound), server->port().has_page()};
        if (!now.serves_page)
            now.news = tr("No page is built, so only the desktop game can join. To build one, run ./run build web.");
        if (const std::string& problem = server->port().web_problem(); !problem.empty())
            now.news = tr("Browsers cannot join: {problem}.", {{"problem", problem}});
        return with_router_news(now, server->internet());
    };
    return HostedServer{local, game.password, status, [server](bool open) { server->open_to_internet(open); }};
}

std::vector<ServerListEntry> query_servers(const std::string& address, ServerQuery::Kind kind) {
    using std::chrono::steady_clock;
    const std::vector<Route> routes = find_routes(parse_address(address));
    ServerQuery query{routes, kind, steady_clock::now()};
    while (query.advance(steady_clock::now())) std::this_thread::sleep_for(std::chrono::milliseconds{1});
    if (query.found().empty())
        throw Explained<std::runtime_error>{N_("No server answers at {address}."),
                                            {{"address", to_string(routes.front().server)}}};

    // A server on this machine answers on each of its networks, and is listed once.
    const std::vector<Interface> own = network_interfaces();
    std::set<std::pair<std::uint16_t, std::string>> listed;
    std::vector<ServerListEntry> found;
    for (const ServerListEntry& server : query.found()) {
        const bool local = std::ranges::find(own, server.address.ip, &Interface::ip) != own.end();
        if (!local || listed.emplace(server.address.port, server.info.name).second) found.push_back(server);
    }
    return found;
}

}  // namespace

Platform desktop_platform(const std::filesystem::path& games_folder, const std::vector<std::string>& system_languages) {
    const auto catalogue = [system_languages, last_wish = std::string{},
                            last = std::shared_ptr<const Catalogue>{}](const std::string& wish) mutable {
        if (std::exchange(last_wish, wish) == wish) return last;
        std::vector<std::string> wishes = system_languages;
        wishes.insert(wishes.begin(), wish);
        return last = built_in_catalogue(wishes);
    };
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
        .page_link = [own = OwnAddresses{}](const std::string& address) mutable { return page_link_of(address, own); },
        .log = [](const std::string& line) { std::cerr << "snake-client: " + line + "\n"; },
        .catalogue = catalogue,
        .can_record = true,
        .can_fill_screen = true,
        .can_set_frame_rate = true,
        .can_quit = true,
    };
}

}  // namespace snake::view
