#include "shared/net/multiplexer.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace snake {

// Stands between one member and the listener for the length of a poll.
class Multiplexer::Renumbering final : public TransportListener {
public:
    Renumbering(Multiplexer& all, Member& member, TransportListener& listener)
        : all_{&all}, member_{&member}, listener_{&listener} {}

    void on_datagram(Address from, ByteView datagram) override {
        all_->deliver_datagram(*member_->transport, *listener_, from, datagram);
    }
    bool admits(Address from, std::uint32_t cookie) override { return listener_->admits(from, cookie); }
    [[nodiscard]] int most_peers_per_ip() const override { return listener_->most_peers_per_ip(); }

    void on_connect(PeerId peer, Address from) override {
        if (all_->free_ids_.empty()) {
            if (all_->peers_.size() > std::numeric_limits<std::uint16_t>::max()) return member_->transport->close(peer);
            all_->free_ids_.push_back(static_cast<PeerId>(all_->peers_.size()));
            all_->peers_.emplace_back();
        }
        const PeerId id = all_->free_ids_.back();
        all_->free_ids_.pop_back();
        all_->peer_of(id) = {member_->transport.get(), peer};
        member_->outer_ids.resize(std::max(member_->outer_ids.size(), static_cast<std::size_t>(peer) + 1));
        outer_id(peer) = id;
        listener_->on_connect(id, from);
    }

    void on_packet(PeerId peer, Channel channel, ByteView packet) override {
        listener_->on_packet(outer_id(peer), channel, packet);
    }

    void on_disconnect(PeerId peer) override {
        all_->release(outer_id(peer));
        listener_->on_disconnect(outer_id(peer));
    }

private:
    PeerId& outer_id(PeerId inner) { return member_->outer_ids[static_cast<std::size_t>(inner)]; }

    Multiplexer* all_;
    Member* member_;
    TransportListener* listener_;
};

Transport& Multiplexer::add(std::unique_ptr<Transport> transport) {
    return *members_.emplace_back(Member{std::move(transport)}).transport;
}

void Multiplexer::remove(const Transport& transport) {
    removed_traffic_ += transport.traffic();
    members_.remove_if([&](const Member& member) { return member.transport.get() == &transport; });
}

void Multiplexer::poll(TransportListener& listener) {
    for (Member& member : members_) {
        Renumbering renumbering{*this, member, listener};
        member.transport->poll(renumbering);
    }
}

void Multiplexer::flush() {
    for (Member& member : members_) member.transport->flush();
}

void Multiplexer::deliver_datagram(Transport& transport, TransportListener& listener, Address from, ByteView datagram) {
    replying_ = &transport;
    listener.on_datagram(from, datagram);
    replying_ = nullptr;
}

void Multiplexer::send_datagram(Address to, ByteView datagram) {
    if (replying_ != nullptr) replying_->send_datagram(to, datagram);
}

void Multiplexer::send(PeerId peer, Channel channel, ByteView packet) {
    const auto [transport, inner_id] = peer_of(peer);
    if (transport != nullptr) transport->send(inner_id, channel, packet);
}

void Multiplexer::close(PeerId peer) {
    const auto [transport, inner_id] = release(peer);
    if (transport != nullptr) transport->close(inner_id);
}

Multiplexer::Peer Multiplexer::release(PeerId id) {
    if (peer_of(id).transport != nullptr) free_ids_.push_back(id);
    return std::exchange(peer_of(id), {});
}

bool Multiplexer::busy() const {
    return std::ranges::any_of(members_, [](const Member& member) { return member.transport->busy(); });
}

std::vector<int> Multiplexer::descriptors() const {
    std::vector<int> all;
    for (const Member& member : members_) std::ranges::copy(member.transport->descriptors(), std::back_inserter(all));
    return all;
}

Traffic Multiplexer::traffic() const {
    Traffic total = removed_traffic_;
    for (const Member& member : members_) total += member.transport->traffic();
    return total;
}

}  // namespace snake
