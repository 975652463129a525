#include "client/netcode/server_query.hpp"

#include <algorithm>

#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

// A round trip may take 1.5 s, and a WebSocket under TLS needs five of them to answer. A search stays on the LAN.
Duration patience_for(const Route& route, ServerQuery::Kind kind) {
    if (kind == ServerQuery::Kind::search) return std::chrono::milliseconds{1400};
    return std::chrono::seconds{route.tcp ? 8 : 3};
}

}  // namespace

ServerQuery::ServerQuery(const std::vector<Route>& routes, Kind kind, Time now)
    : kind_{kind}, began_at_{now}, first_nonce_{static_cast<std::uint32_t>(random_number())} {
    for (const Route& route : routes) targets_.push_back({route});
}

bool ServerQuery::advance(Time now) {
    constexpr std::chrono::milliseconds interval{350};
    now_ = now;
    bool waiting = false;
    for (auto& [route, transport, sent] : targets_) {
        const bool due = now >= began_at_ + route.delay + (sent * interval);
        if (due && sent * interval < patience_for(route, kind_)) {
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
