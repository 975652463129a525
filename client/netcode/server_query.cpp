#include "client/netcode/server_query.hpp"

#include <algorithm>

#include "shared/protocol/keys.hpp"

namespace snake {

ServerQuery::ServerQuery(const std::vector<Route>& routes, Kind kind, Time now)
    : kind_{kind}, began_at_{now}, first_nonce_{static_cast<std::uint32_t>(random_number())} {
    for (const Route& route : routes) targets_.push_back({route});
}

bool ServerQuery::advance(Time now) {
    constexpr int queries = 4;
    constexpr std::chrono::milliseconds interval{350};
    now_ = now;
    bool waiting = false;
    for (auto& [route, transport, sent] : targets_) {
        const bool due = now >= began_at_ + route.delay + (sent * interval);
        if (due && sent < queries) {
            if (!transport) transport = route.open();
            const auto nonce = first_nonce_ + static_cast<std::uint32_t>(sent_at_.size());
            transport->send_datagram(route.server, write_query({.nonce = nonce}, full_query_bytes));
            sent_at_.push_back(now);
            ++sent;
            waiting = true;
        }
        if (transport) transport->poll(*this);
        waiting = waiting || !due;
    }
    return waiting && (kind_ == Kind::search || found_.empty());
}

void ServerQuery::on_datagram(Address from, ByteView datagram) {
    const std::optional<ServerInfo> info = read_reply(datagram);
    if (!info || info->nonce - first_nonce_ >= sent_at_.size() || found_.size() == most_servers) return;
    if (std::ranges::find(found_, from, &ServerListEntry::address) != found_.end()) return;
    found_.push_back({from, *info, now_ - sent_at_[info->nonce - first_nonce_]});
}

}  // namespace snake
