#include "client/netcode/connection.hpp"

#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

using Milliseconds = std::chrono::milliseconds;

constexpr Milliseconds query_spacing{250};
constexpr Milliseconds longest_round_trip{1000};  // a longer one is put down to a slow frame, not the network

Ending refused(Notice why) { return {Ending::Kind::refused, cleaned(std::move(why))}; }

// Its text is for clients of other versions. A server that is older is known by its reply to the query.
NoticeCode code_of(const HelloRefusal& refusal) {
    if (refusal.reason == Reason::version) return NoticeCode::game_too_old;
    return refusal.reason == Reason::too_fast ? NoticeCode::too_many_connections : NoticeCode::bad_hello;
}

}  // namespace

Ending unreadable_message(const std::exception& cause) {
    return {Ending::Kind::failed, {NoticeCode::unreadable, cause.what()}};
}

Connection::Connection(const JoinOptions& options, const Route& route, Owner& owner, NetworkStats& stats, Time now,
                       std::optional<Spare> spare)
    : options_{&options},
      spare_{spare},
      server_{route.server},
      transport_{route.open()},
      owner_{&owner},
      stats_{&stats},
      now_{now},
      opened_at_{now},
      progressed_at_{now},
      next_query_{now},
      first_nonce_{static_cast<std::uint32_t>(random_number())} {}

void Connection::poll(Time now) {
    now_ = now;
    transport_->poll(*this);
    if (progress_ != Progress::querying || now < next_query_) return;
    const auto age = static_cast<std::uint32_t>(std::chrono::floor<Milliseconds>(now - opened_at_).count());
    transport_->send_datagram(server_, write_query({.nonce = first_nonce_ + age}, short_query_bytes));
    next_query_ = now + query_spacing;
}

void Connection::enter(Progress progress) {
    progress_ = progress;
    progressed_at_ = now_;
}

void Connection::on_datagram(Address /*from*/, ByteView datagram) {
    const auto info = progress_ == Progress::querying ? read_reply(datagram) : std::nullopt;
    if (!info) return;
    const Time asked_at = opened_at_ + Milliseconds{info->nonce - first_nonce_};
    if (asked_at > now_) return;  // not an answer to any query of ours
    query_time_ = std::min<Duration>(now_ - asked_at, longest_round_trip);
    if (info->protocol < protocol_version) return owner_->on_ending(refused({NoticeCode::server_too_old}));
    transport_->connect(server_, info->cookie);
    enter(Progress::connecting);
}

void Connection::on_connect(PeerId peer, Address /*from*/) {
    peer_ = peer;
    ephemeral_ = KeyPair::generate();
    transport_->send(peer, Channel::reliable,
                     encode(Hello{protocol_version, options_->identity.public_key, ephemeral_.public_key}));
    enter(Progress::greeting);
}

void Connection::on_packet(PeerId /*peer*/, Channel channel, ByteView packet) {
    stats_->bytes_received += packet.size();
    try {
        if (cipher_) {
            receive_sealed(channel, packet);
        } else if (channel == Channel::reliable) {
            const auto reply = decode<HelloReply>(packet);
            if (const auto* hello = std::get_if<Hello>(&reply)) receive_hello(*hello);
            if (const auto* refusal = std::get_if<HelloRefusal>(&reply))
                owner_->on_ending(refused({code_of(*refusal)}));
        }
    } catch (const Malformed& error) {
        owner_->on_ending(unreadable_message(error));
    }
}

void Connection::receive_hello(const Hello& hello) {
    server_key_ = hello.identity;
    if (options_->known_key && options_->known_key != hello.identity) {
        owner_->on_ending({Ending::Kind::key_changed, {NoticeCode::key_changed}, hello.identity});
        return;
    }
    cipher_ = Cipher::agree(Side::client, options_->identity, ephemeral_, hello);
    if (!cipher_ || hello.protocol != protocol_version) {
        owner_->on_ending(refused({NoticeCode::bad_hello}));
        return;
    }
    enter(spare_ ? Progress::joined : Progress::joining);
    send(Channel::reliable, spare_ ? ClientMessage{*spare_} : ClientMessage{options_->join});
}

void Connection::receive_sealed(Channel channel, ByteView packet) {
    if (!cipher_ || !cipher_->open(channel, packet, opened_)) return;
    decode(opened_, received_);
    const bool welcome = std::holds_alternative<Welcome>(received_);
    if (const auto* refusal = std::get_if<Refusal>(&received_)) {
        owner_->on_ending({Ending::Kind::refused, cleaned(refusal->why), {}, refusal->elsewhere});
    } else if (progress_ == (welcome ? Progress::joining : Progress::joined)) {  // an Update may overtake the Welcome
        if (welcome) enter(Progress::joined);
        owner_->on_message(*this, channel, received_);
    }
}

void Connection::on_disconnect(PeerId /*peer*/) {
    peer_.reset();
    enter(Progress::closed);
}

void Connection::send(Channel channel, const ClientMessage& message) {
    if (!peer_ || !cipher_) return;
    encoded_.clear();
    encode(message, encoded_);
    cipher_->seal(channel, encoded_, sealed_);
    stats_->bytes_sent += sealed_.size();
    transport_->send(*peer_, channel, sealed_);
}

void Connection::close() {
    if (peer_) transport_->close(*peer_);
    on_disconnect({});
}

}  // namespace snake
