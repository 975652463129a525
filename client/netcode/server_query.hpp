// Asks servers what they are, for the server list and the search of the LAN.
#pragma once

#include "shared/net/transport.hpp"
#include "shared/protocol/query.hpp"

namespace snake {

struct ServerListEntry {
    Address address;
    ServerInfo info;
    Duration ping{};
};

class ServerQuery final : private TransportListener {
public:
    static constexpr std::size_t most_servers = 64;

    // A search waits for every answer to a broadcast; otherwise the first answer ends it.
    enum class Kind : std::uint8_t { one_server, search };

    ServerQuery(const std::vector<Route>& routes, Kind kind, Time now);

    // Never blocks. Returns false once it is done. A ping is as exact as the time between calls.
    bool advance(Time now);

    [[nodiscard]] const std::vector<ServerListEntry>& found() const { return found_; }

private:
    struct Target {
        Route route;
        std::unique_ptr<Transport> transport{};
        int queries_sent = 0;
    };

    void on_datagram(Address from, ByteView datagram) override;

    std::vector<Target> targets_;
    Kind kind_;
    Time began_at_;
    Time now_;
    std::uint32_t first_nonce_;
    std::vector<Time> sent_at_;  // by nonce, so that an answer is timed from the query that it answers
    std::vector<ServerListEntry> found_;
};

}  // namespace snake
