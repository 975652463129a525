// What the view needs of the program around it. The view itself opens no socket and starts no thread.
#pragma once

#include <future>

#include "client/netcode/server_query.hpp"
#include "shared/game/bot.hpp"

namespace snake::view {

struct LocalGame {
    Address bind;
    Mode mode = Mode::arena;
    Strength bots = Strength::normal;
    std::string name;
    std::string password{};
};

// A server inside this program, which runs while any copy of this lives.
struct LocalServer {
    Address address;
    std::function<std::optional<std::string>()> failure;  // the error that has stopped it, if one has
};

// Every failure, thrown or in a future, is a std::exception with a sentence for the player. A future may be dropped
// without waiting, which is how the player cancels.
struct Platform {
    std::function<LocalServer(const LocalGame&)> start_server;
    std::function<std::future<std::vector<Route>>(const std::string& address)> find_routes;

    // It fails if no server answers.
    std::function<std::future<std::vector<ServerListEntry>>(const std::string& address, ServerQuery::Kind)>
        query_servers;

    // This machine's addresses on its networks, for friends to join.
    std::function<std::vector<Ip>()> own_addresses;

    std::function<void(const std::string&)> log;
    std::string name{};  // from the command line, in place of the saved one
};

template <class T>
bool is_ready(const std::future<T>& result) {
    return result.valid() && result.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace snake::view
