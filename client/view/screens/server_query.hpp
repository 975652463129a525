// Asks servers what they are, for the server list and the search of the LAN.
#pragma once

#include <future>

#include "shared/net/address.hpp"
#include "shared/protocol/query.hpp"

namespace snake::view {

struct ServerListEntry {
    Address address;
    ServerInfo info;
    Duration ping{};
};

// Runs in the background from the moment it is made.
class ServerQuery {
public:
    static constexpr std::size_t most_servers = 64;

    // A search waits for every answer to a broadcast; otherwise the first one ends it.
    enum class Kind : std::uint8_t { one_server, search };

    ServerQuery(std::string address, Kind kind);

    // Call it each frame.
    void update();

    [[nodiscard]] const std::string& address() const { return address_; }
    [[nodiscard]] bool done() const { return !pending_.valid(); }
    [[nodiscard]] const std::vector<ServerListEntry>& found() const { return found_; }

    // Once it is done and has found nothing: a sentence that says why.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    std::string address_;
    std::future<std::vector<ServerListEntry>> pending_;
    std::vector<ServerListEntry> found_;
    std::string problem_;
};

// This machine's addresses on its networks, for friends to join.
std::vector<Ip> own_addresses();

}  // namespace snake::view
