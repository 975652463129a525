// The three kinds of server that a game can be played on.
#pragma once

#include <variant>

#include "client/netcode/server_query.hpp"

namespace snake::view {

// Inside this program, for the players at this screen alone. It runs while any copy of this lives.
struct SoloServer {
    Route route;
    std::function<std::optional<std::string>()> failure;  // the error that has stopped it, if one has
};

// How a hosted game can be reached, as of now.
struct HostStatus {
    std::vector<Address> addresses;  // best first: the public one, once the router forwards the ports
    bool serves_page = false;
    bool wants_internet = false;
    std::string news{};  // sentences about the page and the router, if there is something to tell
};

// The same, with a port that friends can join at.
struct HostedServer {
    SoloServer inner;
    std::string password;
    std::function<HostStatus()> status;
    std::function<void(bool)> open_to_internet;
};

// Another program's.
struct RemoteServer {
    std::string address;  // as typed
    std::string password{};
    bool from_command_line = false;  // so a failure to get in ends the program
};

struct GameServer : std::variant<SoloServer, HostedServer, RemoteServer> {
    using variant::variant;

    [[nodiscard]] bool solo() const { return std::holds_alternative<SoloServer>(*this); }

    // Each is null for another kind. Both kinds that run in this program are `local`.
    [[nodiscard]] const HostedServer* hosted() const { return std::get_if<HostedServer>(this); }
    [[nodiscard]] const RemoteServer* remote() const { return std::get_if<RemoteServer>(this); }
    [[nodiscard]] RemoteServer* remote() { return std::get_if<RemoteServer>(this); }
    [[nodiscard]] const SoloServer* local() const {
        return hosted() != nullptr ? &hosted()->inner : std::get_if<SoloServer>(this);
    }

    [[nodiscard]] std::string address() const {
        return remote() != nullptr ? remote()->address : to_string(local()->route.server);
    }
};

}  // namespace snake::view
