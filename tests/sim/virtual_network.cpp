#include "tests/sim/virtual_network.hpp"

#include <algorithm>
#include <map>

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr Duration first_resend = 500ms;  // before the round trip is known
constexpr Duration resend_timeout = 10s;

enum class ParcelKind : std::uint8_t { bare, stream, connect, accept, reliable, ack, disconnect };

struct Parcel {
    ParcelKind kind;
    std::uint32_t connection = 0;
    std::uint32_t number = 0;  // of a reliable packet; a connect's cookie
    Bytes bytes{};
    Address from{};
    Address to{};
};

struct Unacknowledged {
    Parcel parcel;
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
    std::map<std::uint32_t, Bytes> early{};
    std::vector<Unacknowledged> unacknowledged{};
};

}  // namespace

class VirtualNetwork::Endpoint final : public Socket {
public:
    Endpoint(VirtualNetwork& network, Line* line, Ip ip) : network_{&network}, line_{line}, ip_{ip} {
        index_ = line == nullptr ? 0 : network.endpoints_.size();
        network.endpoints_.resize(std::max(network.endpoints_.size(), index_ + 1));
        network.endpoints_[index_] = this;
    }
    Endpoint(const Endpoint&) = delete;
    Endpoint& operator=(const Endpoint&) = delete;

    ~Endpoint() override {
        for (const auto& [id, peer] : peers_) {
            if (peer.open) transmit(peer.address, {ParcelKind::disconnect, peer.connection});
        }
        network_->endpoints_[index_] = nullptr;
    }

    void poll(Receiver& receiver) override {
        while (!inbox_.empty() && inbox_.begin()->first <= network_->now) {
            const Parcel parcel = std::move(inbox_.extract(inbox_.begin()).mapped());
            if (parcel.to == address()) take(parcel, receiver);
        }
        for (auto place = peers_.begin(); place != peers_.end();) {
            const PeerId id = place->first;
            SimPeer& peer = (place++)->second;
            if (!resend(peer) || (!peer.open && peer.unacknowledged.empty())) drop(id, receiver);
        }
    }

    void flush() override {}
    void send_datagram(Address to, ByteView datagram) override {
        transmit(to, {.kind = ParcelKind::bare, .bytes = {datagram.begin(), datagram.end()}});
    }

    void connect(Address to, std::uint32_t cookie) override {
        SimPeer& peer = add_peer(++network_->connections_, to).second;
        send_surely(peer, {ParcelKind::connect, peer.connection, cookie});
    }

    void send(PeerId id, Channel channel, ByteView packet) override {
        SimPeer& peer = peers_.at(id);
        if (channel == Channel::stream) {
            transmit(peer.address, {ParcelKind::stream, peer.connection, 0, {packet.begin(), packet.end()}});
        } else {
            send_surely(peer, {ParcelKind::reliable, peer.connection, ++peer.sent, {packet.begin(), packet.end()}});
        }
    }

    void close(PeerId id) override { peers_.at(id).open = false; }

private:
    // A client's port names its socket, and the second byte of its IP address counts the changes.
    [[nodiscard]] Address address() const {
        if (line_ == nullptr) return server_address;
        return {Ip{ip_.value + (static_cast<std::uint32_t>(line_->address_changes()) << 16U)},
                static_cast<std::uint16_t>(index_)};
    }

    void transmit(Address to, Parcel parcel) {
        Endpoint* target = network_->endpoints_[line_ != nullptr ? 0 : to.port];
        if (target == nullptr) return;
        parcel.from = address();
        parcel.to = to;
        Line& line = line_ != nullptr ? *line_ : *target->line_;
        for (const Time arrival : line.arrivals(line_ != nullptr ? Way::up : Way::down, network_->now)) {
            target->inbox_.emplace(arrival, parcel);
        }
    }

    void send_surely(SimPeer& peer, const Parcel& parcel) {
        const Endpoint* client = line_ != nullptr ? this : network_->endpoints_[peer.address.port];
        const bool measured = client != nullptr && parcel.number > 2 && parcel.kind == ParcelKind::reliable;
        const Duration spacing =
            measured ? (2 * (client->line_->faults.delay + client->line_->faults.jitter)) + 70ms : first_resend;
        peer.unacknowledged.push_back({parcel, network_->now, network_->now + spacing, spacing});
        transmit(peer.address, parcel);
    }

    // False once the peer has timed out.
    bool resend(SimPeer& peer) {
        for (Unacknowledged& waiting : peer.unacknowledged) {
            if (network_->now < waiting.resend_at) continue;
            if (network_->now - waiting.first_sent > resend_timeout) return false;
            waiting.spacing *= 2;
            waiting.resend_at = network_->now + waiting.spacing;
            transmit(peer.address, waiting.parcel);
        }
        return true;
    }

    std::pair<const PeerId, SimPeer>& add_peer(std::uint32_t connection, Address address) {
        PeerId id{};
        while (peers_.contains(id)) id = static_cast<PeerId>(static_cast<int>(id) + 1);
        by_connection_[connection] = id;
        return *peers_.emplace(id, SimPeer{connection, address}).first;
    }

    void drop(PeerId id, Receiver& receiver) {
        const SimPeer peer = std::move(peers_.extract(id).mapped());
        by_connection_.erase(peer.connection);
        if (!peer.open) {
            transmit(peer.address, {ParcelKind::disconnect, peer.connection});
        } else if (peer.established || line_ != nullptr) {
            receiver.on_disconnect(id);
        }
    }

    void take(const Parcel& parcel, Receiver& receiver) {
        const auto known = by_connection_.find(parcel.connection);
        if (parcel.kind == ParcelKind::bare) {
            receiver.on_datagram(parcel.from, parcel.bytes);
        } else if (known != by_connection_.end()) {
            if (peers_.at(known->second).address == parcel.from) take_from_peer(known->second, parcel, receiver);
        } else if (parcel.kind == ParcelKind::connect && receiver.admits(parcel.from, parcel.number)) {
            send_surely(add_peer(parcel.connection, parcel.from).second, {ParcelKind::accept, parcel.connection});
        }
    }

    void take_from_peer(PeerId id, const Parcel& parcel, Receiver& receiver) {
        SimPeer& peer = peers_.at(id);
        if (parcel.kind == ParcelKind::connect) return;
        if (parcel.kind == ParcelKind::disconnect) return drop(id, receiver);
        if (!peer.established) {
            peer.established = true;
            peer.unacknowledged.clear();
            receiver.on_connect(id, peer.address);
        }
        if (parcel.kind == ParcelKind::stream) {
            if (peer.open) receiver.on_packet(id, Channel::stream, parcel.bytes);
        } else if (parcel.kind == ParcelKind::ack) {
            std::erase_if(peer.unacknowledged,
                          [&](const Unacknowledged& one) { return one.parcel.number == parcel.number; });
        } else {
            transmit(peer.address, {ParcelKind::ack, peer.connection, parcel.number});
            if (parcel.number > peer.delivered) peer.early.emplace(parcel.number, parcel.bytes);
            while (auto packet = peer.early.extract(peer.delivered + 1)) {
                ++peer.delivered;
                if (peer.open) receiver.on_packet(id, Channel::reliable, packet.mapped());
            }
        }
    }

    VirtualNetwork* network_;
    Line* line_;  // null for the server
    Ip ip_;
    std::size_t index_;
    std::multimap<Time, Parcel> inbox_;
    std::map<PeerId, SimPeer> peers_;
    std::map<std::uint32_t, PeerId> by_connection_;
};

std::unique_ptr<Socket> VirtualNetwork::listen() {
    return std::make_unique<Endpoint>(*this, nullptr, server_address.ip);
}
std::unique_ptr<Socket> VirtualNetwork::open(Line& line, Ip ip) { return std::make_unique<Endpoint>(*this, &line, ip); }

}  // namespace snake
