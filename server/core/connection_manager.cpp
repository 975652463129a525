#include "server/core/connection_manager.hpp"

#include <fmt/format.h>

#include "shared/protocol/codec.hpp"

namespace snake {

ConnectionManager::ConnectionManager(const ServerSettings& settings, const KeyPair& identity, Transport& transport,
                                     Services& services, Counters& counters, Listener& inside)
    : settings_{&settings},
      identity_{identity},
      transport_{&transport},
      services_{&services},
      counters_{&counters},
      inside_{&inside} {}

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
    if (!description_) description_ = inside_->describe();
    ServerInfo info = *description_;
    info.nonce = query->nonce;
    info.cookie = cookies_.issue(from, now_);
    if (datagram.size() < full_query_bytes) info.rooms.clear();
    if (const auto reply = write_reply(std::move(info), datagram.size())) transport_->send_datagram(from, *reply);
}

bool ConnectionManager::admits(Address from, std::uint32_t cookie) {
    const bool admitted =
        cookies_.valid(cookie, from, now_) &&
        (addresses_.size() < limits::remembered_addresses || addresses_.contains(from.ip)) &&
        addresses_[from.ip].answered_connects.spend(limits::answered_connects(settings_->per_address), now_);
    if (!admitted) ++counters_->rejected_packets;
    return admitted;
}

void ConnectionManager::on_connect(PeerId peer, Address from) {
    connections_.resize(std::max(connections_.size(), static_cast<std::size_t>(peer) + 1));
    AddressRecord& record = addresses_[from.ip];
    const bool within_limits = ++record.connections <= limits::connections(settings_->per_address) &&
                               record.connects.spend(limits::connects(settings_->per_address), now_);
    connection(peer) = {.open = true, .address = from, .deadline = now_ + limits::connection_timeout};
    ++open_;
    if (!within_limits) refuse(peer, {Reason::too_fast, "Too many connections come from your address. Wait a moment."});
}

void ConnectionManager::on_packet(PeerId peer, Channel channel, ByteView packet) {
    Connection& state = connection(peer);
    if (channel == Channel::reliable && !state.requests.spend(limits::requests, now_)) {
        expel(peer, {Reason::too_fast, "Your client sent too many messages."});
    } else if (channel == Channel::reliable && !state.hello) {
        take_hello(peer, packet);
    } else {
        take_sealed(peer, channel, packet);
    }
}

void ConnectionManager::take_hello(PeerId peer, ByteView packet) {
    try {
        // The version is read first, since the rest of a later version's hello may differ.
        std::uint16_t version = 0;
        ByteView front = packet;
        decode_front(front, version);
        if (version != protocol_version) {
            refuse(peer, {Reason::version, fmt::format("The server speaks protocol version {} and your game speaks "
                                                       "version {}. Update the older one.",
                                                       protocol_version, version)});
            return;
        }
        connection(peer).hello = decode<Hello>(packet);
        awaiting_keys_.push_back(peer);
    } catch (const Malformed& error) {
        ++counters_->rejected_packets;
        refuse(peer, {Reason::other, fmt::format("Your client's hello is malformed: {}.", error.what())});
    }
}

void ConnectionManager::take_sealed(PeerId peer, Channel channel, ByteView packet) {
    Connection& state = connection(peer);
    const bool within_rate = channel == Channel::reliable || state.inputs.spend(limits::inputs, now_);
    if (!within_rate || !state.cipher || !state.cipher->open(channel, packet, opened_)) {
        ++counters_->rejected_packets;
        return;
    }
    try {
        decode(opened_, received_);
    } catch (const Malformed&) {
        ++counters_->rejected_packets;  // and no more: it may be a message of a later version
        return;
    }
    const bool farewell = received_ == ClientMessage{Request::leave};
    if (!farewell && std::holds_alternative<Input>(received_) != (channel == Channel::unreliable)) {
        ++counters_->rejected_packets;  // or it would escape the rate of its own channel
        return;
    }
    if (state.accepted) state.deadline = now_ + limits::connection_timeout;
    inside_->on_message(peer, received_);
}

void ConnectionManager::on_disconnect(PeerId peer) {
    forget(peer);
    inside_->on_gone(peer);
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
        inside_->on_gone(peer);
    }
    std::erase_if(addresses_, [&](const auto& entry) {
        const AddressRecord& record = entry.second;
        return record.connections == 0 && record.answered_connects.whole(now_) && record.connects.whole(now_) &&
               record.wrong_passwords.whole(now_);
    });
}

void ConnectionManager::exchange_keys(PeerId peer) {
    Connection& state = connection(peer);
    const KeyPair ephemeral_key = KeyPair::generate();
    if (state.hello) state.cipher = Cipher::agree(Side::server, identity_, ephemeral_key, *state.hello);
    if (!state.cipher) {
        refuse(peer, {Reason::other, "Your client's key is not valid."});
        return;
    }
    const HelloReply reply = Hello{.identity = identity_.public_key, .ephemeral_key = ephemeral_key.public_key};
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
}

void ConnectionManager::refuse(PeerId peer, const Refusal& refusal) {
    ++counters_->refusals[static_cast<std::size_t>(refusal.reason)];
    if (!connection(peer).accepted && refusal_log_.spend(limits::logged_refusals, now_)) {
        services_->log(Severity::info,
                       fmt::format("refused {}: {}", to_string(connection(peer).address), quote(refusal.text)));
    }
    if (connection(peer).cipher) {
        send(peer, Channel::reliable, refusal);
    } else {
        transport_->send(peer, Channel::reliable, encode(HelloReply{refusal}));
    }
    close(peer);
}

void ConnectionManager::expel(PeerId peer, const Refusal& refusal) {
    refuse(peer, refusal);
    inside_->on_gone(peer);
}

void ConnectionManager::close(PeerId peer) {
    transport_->close(peer);
    forget(peer);
}

void ConnectionManager::forget(PeerId peer) {
    if (static_cast<std::size_t>(peer) >= connections_.size() || !connection(peer).open) return;
    --addresses_[connection(peer).address.ip].connections;
    --open_;
    std::erase(awaiting_keys_, peer);
    connection(peer) = {};
}

bool ConnectionManager::check_password(PeerId peer, std::string_view password) {
    if (settings_->password.empty()) return true;
    RateLimiter& tries = addresses_[connection(peer).address.ip].wrong_passwords;
    const Rate rate = limits::wrong_passwords(settings_->per_address);
    if (password.empty()) {
        refuse(peer, {Reason::password, "This server needs a password."});
    } else if (!tries.available(rate, now_)) {
        refuse(peer, {Reason::too_fast, "Too many wrong passwords came from your address. Wait a minute."});
    } else if (!same_secret(password, settings_->password)) {
        tries.spend(rate, now_);
        refuse(peer, {Reason::password, "That password is wrong."});
    } else {
        return true;
    }
    return false;
}

void ConnectionManager::accept(PeerId peer) {
    connection(peer).accepted = true;
    connection(peer).deadline = now_ + limits::connection_timeout;
}

ConnectionManager::Caller ConnectionManager::caller(PeerId peer) const {
    const Connection& state = connections_[static_cast<std::size_t>(peer)];
    return {state.address, state.hello.value_or(Hello{}).identity};
}

}  // namespace snake
