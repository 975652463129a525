#include "client/web/memory_network.hpp"

#include <algorithm>
#include <utility>

namespace snake::web {
namespace {

using Delivery = std::function<void(TransportListener&)>;

Delivery datagram_from(Address from, ByteView datagram) {
    return
        [from, bytes = Bytes{datagram.begin(), datagram.end()}](TransportListener& to) { to.on_datagram(from, bytes); };
}

Delivery packet_from(PeerId peer, Channel channel, ByteView packet) {
    return
        [=, bytes = Bytes{packet.begin(), packet.end()}](TransportListener& to) { to.on_packet(peer, channel, bytes); };
}

}  // namespace

struct MemoryNetwork::Link {
    std::vector<Delivery> to_server;
    std::vector<Delivery> to_client;
    bool connected = false;  // as far as the server has heard
};

class MemoryNetwork::Client final : public Transport {
public:
    Client(std::shared_ptr<Link> link, std::uint16_t port) : link_{std::move(link)}, address_{loopback_ip, port} {}
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() override { close({}); }

    void poll(TransportListener& listener) override {
        for (const Delivery& deliver : std::exchange(link_->to_client, {})) deliver(listener);
    }

    void flush() override {}

    void send_datagram(Address /*to*/, ByteView datagram) override {
        link_->to_server.push_back(datagram_from(address_, datagram));
    }

    void connect(Address to, std::uint32_t cookie) override {
        link_->to_server.emplace_back([=, &link = *link_, from = address_](TransportListener& server) {
            link.connected = server.admits(from, cookie);
            if (!link.connected) return;
            link.to_client.emplace_back([to](TransportListener& client) { client.on_connect(PeerId{}, to); });
            server.on_connect(PeerId{from.port}, from);
        });
    }

    void send(PeerId /*peer*/, Channel channel, ByteView packet) override {
        link_->to_server.emplace_back(
            [&link = *link_, deliver = packet_from(PeerId{address_.port}, channel, packet)](TransportListener& server) {
                if (link.connected) deliver(server);
            });
    }

    void close(PeerId /*peer*/) override {
        link_->to_server.emplace_back([&link = *link_, peer = PeerId{address_.port}](TransportListener& server) {
            if (std::exchange(link.connected, false)) server.on_disconnect(peer);
        });
    }

private:
    std::shared_ptr<Link> link_;
    Address address_;
};

std::unique_ptr<Transport> MemoryNetwork::open_client() {
    const auto abandoned = [](const std::shared_ptr<Link>& link) {
        return link.use_count() == 1 && link->to_server.empty();
    };
    const auto slot = static_cast<std::uint16_t>(std::ranges::find_if(links_, abandoned) - links_.begin());
    links_.resize(std::max<std::size_t>(links_.size(), slot + 1U));
    links_[slot] = std::make_shared<Link>();
    return std::make_unique<Client>(links_[slot], slot);
}

void MemoryNetwork::poll(TransportListener& listener) {
    for (const std::shared_ptr<Link>& link : links_) {
        for (const Delivery& deliver : std::exchange(link->to_server, {})) deliver(listener);
    }
}

void MemoryNetwork::send_datagram(Address to, ByteView datagram) {
    links_[to.port]->to_client.push_back(datagram_from(server_address, datagram));
}

void MemoryNetwork::send(PeerId peer, Channel channel, ByteView packet) {
    links_[static_cast<std::size_t>(peer)]->to_client.push_back(packet_from(PeerId{}, channel, packet));
}

void MemoryNetwork::close(PeerId peer) {
    Link& link = *links_[static_cast<std::size_t>(peer)];
    link.connected = false;
    link.to_client.emplace_back([](TransportListener& client) { client.on_disconnect(PeerId{}); });
}

}  // namespace snake::web
