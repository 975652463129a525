#include "tests/sim/virtual_network.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr Duration first_resend = 500ms;  // before the round trip is known
constexpr Duration open_timeout = 60s;
constexpr Duration closing_timeout = 10s;  // also for a connect
constexpr std::size_t fragment_bytes = 1172;

}  // namespace

enum class PacketKind : std::uint8_t { bare, unreliable, connect, accept, fragment, reliable, ack, disconnect };

struct Packet {
    PacketKind kind;
    std::uint32_t connection = 0;
    std::uint32_t number = 0;  // of a reliable packet; a connect's cookie
    Bytes bytes{};
    Address from{};
    Address to{};
};

struct Unacknowledged {
    Packet packet;
    Time first_sent;
    Time resend_at;
    Duration spacing;
};

struct SimPeer {
    std::uint32_t connection;
    Address address;
    bool established = false;
    bool open = true;  // the receiver still hears of it
    std::uint32_t sent = 0;
    std::uint32_t delivered = 0;
    std::map<std::uint32_t, Packet> early{};
    Bytes assembled{};  // the fragments so far of a large reliable packet
    std::vector<Unacknowledged> unacknowledged{};
};

class VirtualNetwork::Endpoint final : public Transport {
public:
    Endpoint(VirtualNetwork& network, SimulatedLink* link, Ip ip, std::string server)
        : network_{&network}, link_{link}, ip_{ip}, server_{std::move(server)}, index_{network.endpoints_.size()} {
        (link == nullptr ? network.servers_[server_] : network.endpoints_.emplace_back()) = this;
    }
    Endpoint(const Endpoint&) = delete;
    Endpoint& operator=(const Endpoint&) = delete;

    ~Endpoint() override {
        for (const auto& [id, peer] : peers_) {
            if (peer.open) transmit(peer.address, {PacketKind::disconnect, peer.connection});
        }
        if (link_ == nullptr) network_->servers_.erase(server_);
        if (link_ != nullptr) network_->endpoints_[index_] = nullptr;
    }

    void poll(TransportListener& listener) override {
        while (!inbox_.empty() && inbox_.begin()->first <= network_->now) {
            const Packet packet = std::move(inbox_.extract(inbox_.begin()).mapped());
            if (packet.to == address()) take(packet, listener);
        }
        for (auto place = peers_.begin(); place != peers_.end();) {
            const PeerId id = place->first;
            SimPeer& peer = (place++)->second;
            if (!resend(peer) || (!peer.open && peer.unacknowledged.empty())) drop(id, listener);
        }
    }

    void flush() override {}
    void send_datagram(Address to, ByteView datagram) override {
        transmit(to, {.kind = PacketKind::bare, .bytes = {datagram.begin(), datagram.end()}});
    }

    void connect(Address to, std::uint32_t cookie) override {
        SimPeer& peer = add_peer(++network_->connections_, to).second;
        send_surely(peer, {PacketKind::connect, peer.connection, cookie});
    }

    void send(PeerId id, Channel channel, ByteView payload) override {
        SimPeer& peer = peers_.at(id);
        if (channel == Channel::unreliable) {
            transmit(peer.address, {PacketKind::unreliable, peer.connection, 0, {payload.begin(), payload.end()}});
        } else {
            for (; payload.size() > fragment_bytes; payload = payload.subspan(fragment_bytes)) {
                send_surely(peer, {PacketKind::fragment,
                                   peer.connection,
                                   ++peer.sent,
                                   {payload.begin(), payload.begin() + fragment_bytes}});
            }
            send_surely(peer, {PacketKind::reliable, peer.connection, ++peer.sent, {payload.begin(), payload.end()}});
        }
    }

    void close(PeerId id) override { peers_.at(id).open = false; }

private:
    // A client's port names its socket, and the second byte of its IP address counts the changes.
    [[nodiscard]] Address address() const {
        if (link_ == nullptr) return server_address;
        return {ipv4(ip_.v4() + (static_cast<std::uint32_t>(link_->address_changes()) << 16U)),
                static_cast<std::uint16_t>(index_)};
    }

    void transmit(Address to, Packet packet) {
        if (link_ != nullptr && !network_->servers_.contains(server_)) return;
        Endpoint* target = link_ != nullptr ? network_->servers_[server_] : network_->endpoints_[to.port];
        if (target == nullptr) return;
        packet.from = address();
        packet.to = to;
        SimulatedLink& link = link_ != nullptr ? *link_ : *target->link_;
        const Way way = link_ != nullptr ? Way::up : Way::down;
        if (link.conditions.tcp) {
            Time& in_order = (link_ != nullptr ? this : target)->last_arrival_[static_cast<std::size_t>(way)];
            in_order = std::max(in_order, link.arrival_by_tcp(way, network_->now));
            target->inbox_.emplace(in_order, std::move(packet));
            return;
        }
        for (const Time arrival : link.arrivals(way, network_->now)) {
            target->inbox_.emplace(arrival, packet);
        }
    }

    void send_surely(SimPeer& peer, const Packet& packet) {
        const Endpoint* client = link_ != nullptr ? this : network_->endpoints_[peer.address.port];
        const bool measured = client != nullptr && packet.number > 2 && packet.kind >= PacketKind::fragment;
        const Duration spacing =
            measured ? (2 * (client->link_->conditions.delay + client->link_->conditions.jitter)) + 70ms : first_resend;
        const bool tcp = client != nullptr && client->link_->conditions.tcp;  // which does the resending itself
        peer.unacknowledged.push_back({packet, network_->now, tcp ? Time::max() : network_->now + spacing, spacing});
        transmit(peer.address, packet);
    }

    // False once the peer has timed out.
    bool resend(SimPeer& peer) {
        for (Unacknowledged& waiting : peer.unacknowledged) {
            if (network_->now < waiting.resend_at) continue;
            if (network_->now - waiting.first_sent > (peer.open && peer.established ? open_timeout : closing_timeout))
                return false;
            waiting.spacing *= 2;
            waiting.resend_at = network_->now + waiting.spacing;
            transmit(peer.address, waiting.packet);
        }
        return true;
    }

    std::pair<const PeerId, SimPeer>& add_peer(std::uint32_t connection, Address address) {
        PeerId id{};
        while (peers_.contains(id)) id = static_cast<PeerId>(static_cast<int>(id) + 1);
        by_connection_[connection] = id;
        return *peers_.emplace(id, SimPeer{connection, address}).first;
    }

    void drop(PeerId id, TransportListener& listener) {
        const SimPeer peer = std::move(peers_.extract(id).mapped());
        by_connection_.erase(peer.connection);
        if (!peer.open) {
            transmit(peer.address, {PacketKind::disconnect, peer.connection});
        } else if (peer.established || link_ != nullptr) {
            listener.on_disconnect(id);
        }
    }

    void take(const Packet& packet, TransportListener& listener) {
        const auto known = by_connection_.find(packet.connection);
        if (packet.kind == PacketKind::bare) {
            listener.on_datagram(packet.from, packet.bytes);
        } else if (known != by_connection_.end()) {
            if (peers_.at(known->second).address == packet.from) take_from_peer(known->second, packet, listener);
        } else if (packet.kind == PacketKind::connect && listener.admits(packet.from, packet.number)) {
            send_surely(add_peer(packet.connection, packet.from).second, {PacketKind::accept, packet.connection});
        }
    }

    void take_from_peer(PeerId id, const Packet& packet, TransportListener& listener) {
        SimPeer& peer = peers_.at(id);
        if (packet.kind == PacketKind::connect) return;
        if (packet.kind == PacketKind::disconnect) return drop(id, listener);
        if (!peer.established) {
            peer.established = true;
            peer.unacknowledged.clear();
            listener.on_connect(id, peer.address);
        }
        if (packet.kind == PacketKind::unreliable) {
            if (peer.open) listener.on_packet(id, Channel::unreliable, packet.bytes);
        } else if (packet.kind == PacketKind::ack) {
            std::erase_if(peer.unacknowledged,
                          [&](const Unacknowledged& one) { return one.packet.number == packet.number; });
        } else {
            transmit(peer.address, {PacketKind::ack, peer.connection, packet.number});
            if (packet.number > peer.delivered) peer.early.emplace(packet.number, packet);
            while (auto payload = peer.early.extract(peer.delivered + 1)) {
                ++peer.delivered;
                std::ranges::copy(payload.mapped().bytes, std::back_inserter(peer.assembled));
                if (payload.mapped().kind == PacketKind::fragment) continue;
                const Bytes whole = std::exchange(peer.assembled, {});
                if (peer.open) listener.on_packet(id, Channel::reliable, whole);
            }
        }
    }

    VirtualNetwork* network_;
    SimulatedLink* link_;  // null for the server
    Ip ip_;
    std::string server_;  // its own name, or that of a client's server
    std::size_t index_;
    std::multimap<Time, Packet> inbox_;
    std::array<Time, 2> last_arrival_{};  // of a client's TCP stream, by Way
    std::map<PeerId, SimPeer> peers_;
    std::map<std::uint32_t, PeerId> by_connection_;
};

std::unique_ptr<Transport> VirtualNetwork::listen_as(const std::string& name) {
    return std::make_unique<Endpoint>(*this, nullptr, server_address.ip, name);
}

std::unique_ptr<Transport> VirtualNetwork::open_to(const std::string& name, SimulatedLink& link, Ip ip) {
    if (!name.empty() || servers_.empty()) return std::make_unique<Endpoint>(*this, &link, ip, name);
    const auto server = std::next(servers_.begin(), static_cast<std::ptrdiff_t>(turn_++ % servers_.size()));
    return std::make_unique<Endpoint>(*this, &link, ip, server->first);
}

}  // namespace snake
