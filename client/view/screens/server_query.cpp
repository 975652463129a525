#include "client/view/screens/server_query.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>

#include <algorithm>

#include "shared/platform/background.hpp"
#include "shared/platform/enet/enet_transport.hpp"
#include "shared/protocol/keys.hpp"

namespace snake::view {
namespace {

struct Network {
    Ip own;
    std::optional<Ip> broadcast;
};

Ip ip_of(const sockaddr* address) { return {ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr)}; }

std::vector<Network> own_networks() {
    std::vector<Network> networks;
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return networks;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        const bool usable = (each->ifa_flags & IFF_RUNNING) != 0 && (each->ifa_flags & IFF_LOOPBACK) == 0;
        if (!usable || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        const Ip own = ip_of(each->ifa_addr);
        networks.push_back({own, std::nullopt});
        if ((each->ifa_flags & IFF_BROADCAST) != 0)
            networks.back().broadcast = Ip{own.value | ~ip_of(each->ifa_netmask).value};
    }
    ::freeifaddrs(first);
    return networks;
}

// A datagram to 255.255.255.255 leaves only by the default route, which may be a VPN's or missing, as on a bare switch.
// So each network's own broadcast address is asked too.
std::vector<Address> targets_for(Address asked) {
    std::vector<Address> targets{asked};
    if (asked.ip != Ip{INADDR_BROADCAST}) return targets;
    for (const Network& network : own_networks()) {
        if (network.broadcast) targets.push_back({*network.broadcast, asked.port});
    }
    return targets;
}

class Answers : public TransportListener {
public:
    // Each query has its own nonce, so that an answer is timed from the query it answers.
    Bytes next_query() {
        const auto nonce = first_nonce_ + static_cast<std::uint32_t>(sent_at_.size());
        sent_at_.push_back(std::chrono::steady_clock::now());
        return write_query({.nonce = nonce}, full_query_bytes);
    }

    void on_datagram(Address from, ByteView datagram) override {
        const std::optional<ServerInfo> info = read_reply(datagram);
        if (!info || info->nonce - first_nonce_ >= sent_at_.size() || found.size() == ServerQuery::most_servers) return;
        if (std::ranges::any_of(found, [&](const ServerListEntry& one) { return same_server(one.address, from); }))
            return;
        found.push_back({from, *info, std::chrono::steady_clock::now() - sent_at_[info->nonce - first_nonce_]});
    }

    std::vector<ServerListEntry> found;

private:
    // One on this machine answers from each of its networks.
    [[nodiscard]] bool same_server(Address one, Address other) const {
        const auto own = [&](Ip ip) { return std::ranges::find(own_, ip) != own_.end(); };
        return one == other || (one.port == other.port && own(one.ip) && own(other.ip));
    }

    std::vector<Ip> own_ = own_addresses();
    std::uint32_t first_nonce_ = static_cast<std::uint32_t>(random_number());
    std::vector<Time> sent_at_;
};

std::vector<ServerListEntry> ask_around(const std::string& address, ServerQuery::Kind kind) {
    constexpr int queries = 4;
    constexpr std::chrono::milliseconds interval{350};
    const Address target = resolve(parse_address(address));
    const std::vector<Address> targets = targets_for(target);
    const std::unique_ptr<EnetTransport> socket = EnetTransport::open();
    Answers answers;
    for (int sent = 0; sent < queries; ++sent) {
        for (const Address each : targets) socket->send_datagram(each, answers.next_query());
        const Time deadline = std::chrono::steady_clock::now() + interval;
        while (std::chrono::steady_clock::now() < deadline) {
            pollfd readable{.fd = socket->descriptor(), .events = POLLIN};
            ::poll(&readable, 1, 50);
            socket->poll(answers);
            if (kind == ServerQuery::Kind::one_server && !answers.found.empty()) return answers.found;
        }
    }
    if (answers.found.empty()) throw std::runtime_error{"No server answers at " + to_string(target) + "."};
    return answers.found;
}

}  // namespace

ServerQuery::ServerQuery(std::string address, Kind kind)
    : address_{std::move(address)},
      pending_{in_background([asked = address_, kind] { return ask_around(asked, kind); })} {}

void ServerQuery::update() {
    if (!is_ready(pending_)) return;
    try {
        found_ = pending_.get();
    } catch (const std::exception& error) {
        problem_ = error.what();
    }
}

std::vector<Ip> own_addresses() {
    std::vector<Ip> addresses;
    for (const Network& network : own_networks()) addresses.push_back(network.own);
    return addresses;
}

}  // namespace snake::view
