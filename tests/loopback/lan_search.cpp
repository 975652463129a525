// Searches the LAN as the game does, and prints each server's address. It broadcasts: networks.sh runs it, in a
// namespace.
#include <iostream>
#include <thread>

#include "client/netcode/server_query.hpp"
#include "shared/platform/routes.hpp"

int main(int count, char** words) try {
    using namespace snake;
    using std::chrono::steady_clock;
    if (count != 2) return 2;
    const ServerAddress everyone = parse_address(std::string{"255.255.255.255:"} + words[1]);
    ServerQuery query{find_routes(everyone), ServerQuery::Kind::search, steady_clock::now()};
    while (query.advance(steady_clock::now())) std::this_thread::sleep_for(std::chrono::milliseconds{5});
    for (const ServerListEntry& server : query.found()) std::cout << to_string(server.address) << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
