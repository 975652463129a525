#include "shared/platform/enet/enet_transport.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <system_error>
#include <utility>

#include "shared/platform/enet/block_pool.hpp"
#include "shared/platform/enet/send_batch.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {
namespace {

constexpr std::size_t channel_count = 2;
constexpr std::size_t datagrams_per_poll = 16'384;  // four times what a full server gets in a tick
constexpr int services_per_poll = 512;
constexpr int client_receive_buffer_bytes = 4 << 20;

// The largest UDP payload. ENet never probes the path, and VPNs silently drop IP packets over 1,280 B.
constexpr enet_uint32 mtu = 1200;

// ENet's reliable queue has no limit of its own. Two keyframes of the largest world fit in this one.
constexpr std::size_t max_backlog_bytes = 2 * max_server_packet_bytes;

// The game has its own timers for silence. ENet's timeout only frees the slots of peers that have been closed.
constexpr enet_uint32 open_peer_timeout_ms = 60'000;
constexpr enet_uint32 peer_timeout_ms = 5000;

// Checks the cookie of an ENet connect, and lowers the MTU that it asks for: released clients ask for ENet's default,
// and ENet 1.3.17 grants it. False for any other datagram from a sender that has no peer yet.
bool accept_connect(std::span<std::uint8_t> datagram, enet_uint16 flags, Address from, TransportListener& listener) {
    const std::size_t header = (flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? 4 : 2;
    ENetProtocolConnect connect{};
    if (datagram.size() < header + sizeof connect) return false;
    std::memcpy(&connect, &datagram[header], sizeof connect);
    if ((connect.header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT) return false;
    connect.mtu = ENET_HOST_TO_NET_32(std::min<enet_uint32>(ENET_NET_TO_HOST_32(connect.mtu), mtu));
    std::memcpy(&datagram[header], &connect, sizeof connect);
    return listener.admits(from, ENET_NET_TO_HOST_32(connect.data));
}

class EnetHost final : public Transport {
public:
    // Without a socket it keeps the unbound one that ENet opens.
    EnetHost(std::optional<Socket> socket, std::size_t peers, std::size_t largest_received)
        : slots_(peers), largest_received_{largest_received} {
        static const ENetCallbacks memory{pool_allocate, pool_free, nullptr};
        static const int status = enet_initialize_with_callbacks(ENET_VERSION, &memory);
        host_ = status == 0 ? enet_host_create(nullptr, peers, channel_count, 0, 0) : nullptr;
        if (host_ == nullptr) throw std::system_error{last_system_error(), "cannot open a network socket"};
        if (socket) {
            enet_socket_destroy(std::exchange(host_->socket, socket_cast<ENetSocket>(socket->release())));
        } else {
            enet_socket_set_option(host_->socket, ENET_SOCKOPT_RCVBUF, client_receive_buffer_bytes);
        }
        host_->mtu = mtu;
        for (ENetPeer& peer : this->peers()) peer.mtu = mtu;
        host_->intercept = intercept;
        host_->maximumPacketSize = largest_received;
        host_->maximumWaitingData = 8 * largest_received;
    }

    EnetHost(const EnetHost&) = delete;
    EnetHost& operator=(const EnetHost&) = delete;

    // Sends each open peer one disconnect and does not wait: if it is lost, the other side times out. Closed peers
    // get none, since it would make the other side discard their last packets.
    ~EnetHost() override {
        flush();
        for (ENetPeer& peer : peers()) {
            if (slot_of(peer).open) enet_peer_disconnect_now(&peer, 0);
        }
        enet_host_destroy(host_);
    }

    // A service call stops reading after 256 datagrams, at an unreadable one, and at a connect or disconnect. Each call
    // also walks the peers, so queued packets are taken with the cheaper check_events.
    void poll(TransportListener& listener) override {
        send_batch();
        polling = {this, &listener};
        for (const PeerId peer : std::exchange(overflowed_, {})) listener.on_disconnect(peer);
        bool more = true;
        for (int calls = 0; more && calls < services_per_poll && host_->totalReceivedPackets < datagrams_per_poll;
             ++calls) {
            ENetEvent event{};
            const enet_uint32 before = host_->totalReceivedPackets;
            forget_socket_error();
            const int result = enet_host_service(host_, &event, 0);
            const bool unreadable = !socket_ran_dry();
            more = unreadable || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE) ||
                   host_->totalReceivedPackets - before >= 256;
            if (result > 0) deliver(event, listener);
            while (enet_host_check_events(host_, &event) > 0) deliver(event, listener);
        }
        if (std::exchange(admitted_, false)) shorten_half_open_timeouts();
        hide_unused_peers();
        collect_traffic();
    }

    void flush() override {
        enet_host_flush(host_);
        send_batch();
        collect_traffic();
    }

    void send_datagram(Address to, ByteView datagram) override {
        traffic_ += send_datagrams(descriptor(), std::array{Departure{to, datagram.size()}}, datagram);
    }

    void connect(Address to, std::uint32_t cookie) override {
        const ENetAddress address = to_enet(to);
        if (ENetPeer* peer = enet_host_connect(host_, &address, channel_count, cookie)) slot_of(*peer).open = true;
    }

    void send(PeerId id, Channel channel, ByteView bytes) override {
        ENetPeer& peer = peer_of(id);
        Slot& slot = slot_of(peer);
        if (!slot.open) return;
        const bool reliable = channel == Channel::reliable;
        if (!reliable && (peer.state != ENET_PEER_STATE_CONNECTED || batch_.add(peer, bytes))) return;
        if (reliable && slot.backlog + bytes.size() > max_backlog_bytes) {
            close(id);
            overflowed_.push_back(id);
            return;
        }

        ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(),
                                                reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
        if (reliable) {
            slot.backlog += bytes.size();
            packet->userData = &slot;
            packet->freeCallback = [](ENetPacket* done) {
                static_cast<Slot*>(done->userData)->backlog -= done->dataLength;
            };
        }

        // One field limits both directions, and a server sends far more than it should accept.
        host_->maximumPacketSize = max_server_packet_bytes;
        if (enet_peer_send(&peer, static_cast<enet_uint8>(channel), packet) != 0) enet_packet_destroy(packet);
        host_->maximumPacketSize = largest_received_;
    }

    void close(PeerId id) override {
        ENetPeer& peer = peer_of(id);
        if (!std::exchange(slot_of(peer).open, false)) return;
        send_batch();  // ahead of the disconnect
        enet_peer_timeout(&peer, 0, peer_timeout_ms, 2 * peer_timeout_ms);
        enet_peer_disconnect_later(&peer, 0);
    }

    [[nodiscard]] Traffic traffic() const override { return traffic_; }
    [[nodiscard]] std::vector<int> descriptors() const override { return {descriptor()}; }

    [[nodiscard]] bool busy() const override {
        return std::ranges::any_of(peers(),
                                   [](const ENetPeer& peer) { return peer.state != ENET_PEER_STATE_DISCONNECTED; });
    }

private:
    struct Slot {
        bool open = false;  // the listener knows of this connection
        std::size_t backlog = 0;
    };

    // ENet's intercept callback takes no context, so the poll in progress is noted here.
    struct Poll {
        EnetHost* transport;
        TransportListener* listener;
    };
    static thread_local inline Poll polling{};

    // Returns 1 for a datagram that ENet must not see.
    static int intercept(ENetHost* host, ENetEvent* /*event*/) {
        const std::span datagram{host->receivedData, host->receivedDataLength};
        const Address from = from_enet(host->receivedAddress);
        if (is_connectionless(datagram)) {
            polling.listener->on_datagram(from, datagram);
            return 1;
        }
        if (datagram.size() < 2) return 1;
        const auto flags = static_cast<enet_uint16>((datagram[0] * 256) + datagram[1]);
        if ((flags & ENET_PROTOCOL_MAXIMUM_PEER_ID) != ENET_PROTOCOL_MAXIMUM_PEER_ID) return 0;
        if (!accept_connect(datagram, flags, from, *polling.listener)) return 1;
        polling.transport->admitted_ = true;
        host->duplicatePeers = static_cast<std::size_t>(polling.listener->most_peers_per_ip());
        host->peerCount = std::min(host->peerCount + 1, polling.transport->slots_.size());
        return 0;
    }

    // A connect that is never completed raises no event, and would hold its slot for 31 s.
    void shorten_half_open_timeouts() {
        for (ENetPeer& peer : peers()) {
            if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
                enet_peer_timeout(&peer, 0, 0, peer_timeout_ms / 2);
        }
    }

    // ENet walks all its peers three times a tick, which would cost a small game on a large server more than its rules.
    // It fills them from the front, so it is shown only those up to the last in use, and one more for each connect.
    void hide_unused_peers() {
        while (host_->peerCount > 1 && peers().back().state == ENET_PEER_STATE_DISCONNECTED) --host_->peerCount;
    }

    void deliver(const ENetEvent& event, TransportListener& listener) {
        const PeerId id{event.peer->incomingPeerID};
        Slot& slot = slot_of(*event.peer);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // The default throttle drops unreliable packets whenever the round trip varies.
            enet_peer_throttle_configure(event.peer, 5000, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
            enet_peer_timeout(event.peer, 0, open_peer_timeout_ms, open_peer_timeout_ms);
            enet_peer_ping_interval(event.peer, ping_interval_ms);
            slot.open = true;
            listener.on_connect(id, from_enet(event.peer->address));
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{event.packet, enet_packet_destroy};
            if (slot.open) listener.on_packet(id, Channel{event.channelID}, {packet->data, packet->dataLength});
        } else if (std::exchange(slot.open, false)) {
            listener.on_disconnect(id);
        }
    }

    void send_batch() { traffic_ += batch_.send(descriptor()); }

    // ENet's totals are 32 bits wide, and the caller is meant to empty them.
    void collect_traffic() {
        traffic_.bytes_sent += std::exchange(host_->totalSentData, 0);
        traffic_.bytes_received += std::exchange(host_->totalReceivedData, 0);
        traffic_.datagrams_sent += std::exchange(host_->totalSentPackets, 0);
        traffic_.datagrams_received += std::exchange(host_->totalReceivedPackets, 0);
    }

    [[nodiscard]] int descriptor() const { return socket_cast<int>(host_->socket); }
    [[nodiscard]] std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    [[nodiscard]] ENetPeer& peer_of(PeerId id) const { return host_->peers[static_cast<std::size_t>(id)]; }
    Slot& slot_of(const ENetPeer& peer) { return slots_[peer.incomingPeerID]; }

    ENetHost* host_ = nullptr;
    std::vector<Slot> slots_;
    std::vector<PeerId> overflowed_;
    SendBatch batch_;
    std::size_t largest_received_;
    bool admitted_ = false;
    Traffic traffic_;
};

}  // namespace

std::unique_ptr<Transport> open_enet() { return std::make_unique<EnetHost>(std::nullopt, 1, max_server_packet_bytes); }

std::unique_ptr<Transport> serve_enet(Socket socket) {
    return std::make_unique<EnetHost>(std::move(socket), ENET_PROTOCOL_MAXIMUM_PEER_ID, max_client_packet_bytes);
}

}  // namespace snake
