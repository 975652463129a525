#include "server/core/connection_manager.hpp"

#include <fmt/format.h>

#include "shared/protocol/codec.hpp"

namespace snake {

ConnectionManager::ConnectionManager(const ServerSettings& settings, const KeyPair& identity, Transport& transport,
                                     Services& services, Counters& counters, Listener& listener)
    : settings_{&settings},
      identity_{identity},
      transport_{&transport},
      services_{&services},
      counters_{&counters},
      listener_{&listener} {}

void ConnectionManager::poll(Time now) {
    now_ = now;
    description_.reset();
    transport_->poll(*this);
}

void ConnectionManager::on_datagram(Address from, ByteView datagram) {
    const auto query = datagram.size() >= short_query_bytes ? read_query(datagram) : std::nullopt;
    if (!query) {
        ++counters_->rejected_packets;
        return;
    }
    if (!description_) description_ = listener_->describe();
    ServerInfo info = *description_;
    info.protocol = std::min(query->protocol, protocol_version);
    info.nonce = query->nonce;
    info.cookie = cookies_.issue(from, now_);
    if (datagram.size() < full_query_bytes || query->protocol != protocol_version) info.rooms.clear();
    if (const auto reply = write_reply(std::move(info), datagram.size())) transport_->send_datagram(from, *reply);
}

bool ConnectionManager::admits(Address from, std::uint32_t cookie) {
    const bool admitted =
        cookies_.valid(cookie, from, now_) &&
        (addresses_.size() < limits::remembered_addresses || addresses_.contains(from.ip.subscriber())) &&
        addresses_[from.ip.subscriber()].answered_connects.spend(limits::answered_connects(settings_->per_address),
                                                                 now_);
    if (!admitted) ++counters_->rejected_packets;
    return admitted;
}

void ConnectionManager::on_connect(PeerId peer, Address from) {
    connections_.resize(std::max(connections_.size(), static_cast<std::size_t>(peer) + 1));
    AddressRecord& record = addresses_[from.ip.subscriber()];
    const bool within_limits = ++record.connections <= limits::connections(settings_->per_address) &&
                               record.connects.spend(limits::connects(settings_->per_address), now_);
    connection(peer) = {
        .open = true, .address = from, .deadline = now_ + limits::connection_timeout, .serial = ++last_serial_};
    ++open_;
    if (!within_limits) refuse(peer, {NoticeCode::too_many_connections});
}

void ConnectionManager::on_packet(PeerId peer, Channel channel, ByteView packet) {
    Connection& link = connection(peer);
    if (channel == Channel::reliable && !link.requests.spend(limits::requests, now_)) {
        expel(peer, {NoticeCode::too_many_messages});
    } else if (channel == Channel::reliable && !link.hello) {
        receive_hello(peer, packet);
    } else if (!receive_sealed(peer, channel, packet)) {
        ++counters_->rejected_packets;
    }
}

void ConnectionManager::receive_hello(PeerId peer, ByteView packet) {
    try {
        // The version is read first, since the rest of a later version's hello may differ.
        std::uint16_t version = 0;
        ByteView front = packet;
        decode_front(front, version);
        if (version != protocol_version)
            return refuse(peer, {version < protocol_version ? NoticeCode::game_too_old : NoticeCode::server_too_old});
        connection(peer).hello = decode<Hello>(packet);
        awaiting_keys_.push_back(peer);
    } catch (const Malformed&) {
        ++counters_->rejected_packets;
        refuse(peer, {NoticeCode::bad_hello});
    }
}

// False if the packet is rejected.
bool ConnectionManager::receive_sealed(PeerId peer, Channel channel, ByteView packet) {
    Connection& link = connection(peer);
    const bool within_rate = channel == Channel::reliable || link.inputs.spend(limits::inputs, now_);
    if (!within_rate || !link.cipher || !link.cipher->open(channel, packet, opened_)) return false;
    try {
        decode(opened_, received_);
    } catch (const Malformed&) {
        return false;
    }

    // Each message must count against the rate of its own channel, and a spare carries only inputs.
    const bool farewell = received_ == ClientMessage{Request::leave};
    const bool input = std::holds_alternative<Input>(received_);
    if (!farewell && input != (channel == Channel::unreliable)) return false;
    if (link.main && !input) return false;

    if (const auto* spare = std::get_if<Spare>(&received_); spare != nullptr && !link.accepted) {
        take_spare(peer, *spare);
    } else {
        if (link.accepted) link.deadline = now_ + limits::connection_timeout;
        const PeerId from = link.main.value_or(peer);
        const Connection& main = connection(from);
        listener_->on_message({from, main.serial, main.address, main.hello->identity, main.accepted}, received_);
    }
    return true;
}

void ConnectionManager::take_spare(PeerId peer, const Spare& spare) {
    const auto main = std::ranges::find_if(connections_, [&](const Connection& one) {
        return one.accepted && !one.main && one.hello->ephemeral_key == spare.main &&
               one.hello->identity == connection(peer).hello->identity;
    });
    if (main == connections_.end()) return refuse(peer, {NoticeCode::no_spare});
    if (main->spare) close(*main->spare);
    if (std::ranges::count_if(connections_, [](const Connection& one) { return one.main.has_value(); }) >=
        limits::spare_connections)
        return refuse(peer, {NoticeCode::no_spare});
    main->spare = peer;
    connection(peer).main = static_cast<PeerId>(main - connections_.begin());
    connection(peer).serial = ++last_serial_;  // so that a Join of its own that still waits is dropped
    accept(peer);
}

void ConnectionManager::on_disconnect(PeerId peer) {
    forget(peer);
    listener_->on_gone(peer);
}

void ConnectionManager::tidy() {
    const bool exchanging = !awaiting_keys_.empty();
    for (int count = 0; count < limits::handshakes_per_tick && !awaiting_keys_.empty(); ++count) {
        const PeerId peer = awaiting_keys_.front();
        awaiting_keys_.pop_front();
        exchange_keys(peer);
    }
    if (exchanging) transport_->flush();
    if (now_ < next_sweep_) return;
    next_sweep_ = now_ + limits::second;
    for (std::size_t index = 0; index < connections_.size(); ++index) {
        if (!connections_[index].open || now_ < connections_[index].deadline) continue;
        const auto peer = static_cast<PeerId>(index);
        close(peer);
        listener_->on_gone(peer);
    }
    std::erase_if(addresses_, [&](const auto& entry) {
        const AddressRecord& record = entry.second;
        return record.connections == 0 && record.answered_connects.whole(now_) && record.connects.whole(now_) &&
               record.wrong_passwords.whole(now_);
    });
}

void ConnectionManager::exchange_keys(PeerId peer) {
    Connection& link = connection(peer);
    const KeyPair ephemeral_key = KeyPair::generate();
    if (link.hello) link.cipher = Cipher::agree(Side::server, identity_, ephemeral_key, *link.hello);
    if (!link.cipher) return refuse(peer, {NoticeCode::bad_hello});
    const HelloReply reply = Hello{protocol_version, identity_.public_key, ephemeral_key.public_key};
    transport_->send(peer, Channel::reliable, encode(reply));
}

void ConnectionManager::send(PeerId peer, Channel channel, const ServerMessage& message) {
    encoded_.clear();
    encode(message, encoded_);
    send_encoded(peer, channel, encoded_);
}

void ConnectionManager::send_encoded(PeerId peer, Channel channel, ByteView message) {
    std::optional<Cipher>& cipher = connection(peer).cipher;
    if (!cipher) return;
    cipher->seal(channel, message, sealed_);
    transport_->send(peer, channel, sealed_);
    if (const auto spare = connection(peer).spare; spare && channel == Channel::unreliable)
        send_encoded(*spare, channel, message);
}

void ConnectionManager::refuse(PeerId peer, const Notice& why, const FleetServer& elsewhere) {
    const Reason reason = wording_of(why.code).reason;
    const bool sent_on = !elsewhere.name.empty();  // which is routine in a fleet
    if (!sent_on) ++counters_->refusals[static_cast<std::size_t>(reason)];
    if (!sent_on && !connection(peer).accepted && refusal_log_.spend(limits::logged_refusals, now_))
        services_->log(Severity::info,
                       fmt::format("refused {}: {}", to_string(connection(peer).address), quote(in_english(why))));
    if (connection(peer).cipher) {
        send(peer, Channel::reliable, Refusal{why, elsewhere});
    } else {
        transport_->send(peer, Channel::reliable, encode(HelloReply{HelloRefusal{reason, in_english(why)}}));
    }
    close(peer);
}

void ConnectionManager::expel(PeerId peer, const Notice& why) {
    refuse(peer, why);
    listener_->on_gone(peer);
}

void ConnectionManager::close(PeerId peer) {
    transport_->close(peer);
    forget(peer);
}

void ConnectionManager::forget(PeerId peer) {
    if (static_cast<std::size_t>(peer) >= connections_.size() || !connection(peer).open) return;
    --addresses_[connection(peer).address.ip.subscriber()].connections;
    --open_;
    std::erase(awaiting_keys_, peer);
    if (const auto main = connection(peer).main) connection(*main).spare.reset();
    if (const auto spare = connection(peer).spare) close(*spare);
    connection(peer) = {};
}

bool ConnectionManager::check_password(PeerId peer, std::string_view password) {
    if (settings_->password.empty()) return true;
    RateLimiter& tries = addresses_[connection(peer).address.ip.subscriber()].wrong_passwords;
    const Rate rate = limits::wrong_passwords(settings_->per_address);
    if (password.empty()) {
        refuse(peer, {NoticeCode::password_needed});
    } else if (!tries.available(rate, now_)) {
        refuse(peer, {NoticeCode::password_guessed});
    } else if (!same_secret(password, settings_->password)) {
        tries.spend(rate, now_);
        refuse(peer, {NoticeCode::password_wrong});
    } else {
        return true;
    }
    return false;
}

void ConnectionManager::accept(PeerId peer) {
    connection(peer).accepted = true;
    connection(peer).deadline = now_ + limits::connection_timeout;
}

}  // namespace snake
