// A client's transport, behind which a server shakes hands truly and then says whatever its script holds.
#pragma once

#include <deque>

#include "shared/protocol/cipher.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {

inline const KeyPair& fixed_keys() {
    static const KeyPair keys = KeyPair::from_secret({1, 2, 3});
    return keys;
}

// It sends one message of the script at each poll. One of a single byte goes unsealed, as a forgery.
class ScriptedServer final : public Transport {
public:
    explicit ScriptedServer(std::span<const Bytes>& script) : script_{&script} {}

    void poll(TransportListener& listener) override {
        if (!answers_.empty()) {
            const auto answer = std::move(answers_.front());
            answers_.pop_front();
            answer(listener);
        } else if (cipher_ && !script_->empty()) {
            const Bytes& message = script_->front();
            *script_ = script_->subspan(1);
            const Channel channel = !message.empty() && message.front() == 0 && script_->size() % 8 != 0
                                        ? Channel::unreliable
                                        : Channel::reliable;
            Bytes sealed;
            cipher_->seal(channel, message, sealed);
            listener.on_packet({}, channel, message.size() == 1 ? message : sealed);
        }
    }

    void send_datagram(Address to, ByteView datagram) override {
        const Bytes reply = write_reply({.nonce = read_query(datagram).value().nonce}, datagram.size()).value();
        answers_.emplace_back([=](TransportListener& listener) { listener.on_datagram(to, reply); });
    }

    void connect(Address to, std::uint32_t /*cookie*/) override {
        answers_.emplace_back([=](TransportListener& listener) { listener.on_connect({}, to); });
    }

    void send(PeerId peer, Channel channel, ByteView packet) override {
        if (cipher_) return;
        cipher_ = Cipher::agree(Side::server, fixed_keys(), fixed_keys(), decode<Hello>(packet));
        const HelloReply hello = Hello{.identity = fixed_keys().public_key, .ephemeral_key = fixed_keys().public_key};
        answers_.emplace_back([=](TransportListener& listener) { listener.on_packet(peer, channel, encode(hello)); });
    }

    void flush() override {}
    void close(PeerId /*peer*/) override {}

private:
    std::span<const Bytes>* script_;
    std::deque<std::function<void(TransportListener&)>> answers_;
    std::optional<Cipher> cipher_;
};

}  // namespace snake
