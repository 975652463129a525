#include "client/view/stay/destination.hpp"

namespace snake::view {

std::string canonical_address(const std::string& typed) {
    const ServerAddress target = parse_address(typed);
    const std::string host = fold_text(target.host);
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(target.port) +
           target.path;
}

std::future<std::vector<Route>> routes_to(const Device& device, const GameServer& server) {
    return server.local() != nullptr ? ready_future(std::vector{server.local()->route})
                                     : device.platform().find_routes(server.address());
}

JoinOptions credentials_for(Device& device, const GameServer& server) {
    JoinOptions options{.identity = device.profile().identity(), .join = {.token = random_bytes<Token>()}};
    if (const HostedServer* hosted = server.hosted()) options.join.password = hosted->password;
    if (const RemoteServer* remote = server.remote()) {
        const std::string address = canonical_address(remote->address);
        options.join.password = remote->password.empty() ? device.visit().passwords[address] : remote->password;
        options.known_key = device.profile().history().key_of(address);
    }
    return options;
}

void remember_server(Device& device, const GameServer& server, const PublicKey& key) {
    const RemoteServer* remote = server.remote();
    if (remote == nullptr) return;
    const KnownServer known{canonical_address(remote->address), key};
    device.profile().change_history([&](PlayerHistory& history) { history.note_server(known); });
    if (!remote->password.empty()) device.visit().passwords[known.address] = remote->password;
}

}  // namespace snake::view
