#include "shared/protocol/cipher.hpp"

#include <sodium.h>

#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

constexpr std::size_t counter_bytes = 2;
constexpr std::uint64_t replay_window = 64;
constexpr std::string_view key_label = "glitch snake keys";

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_IETF_NPUBBYTES>;

Nonce nonce_for(Channel channel, std::uint64_t counter) {
    Nonce nonce{static_cast<std::uint8_t>(channel)};
    for (std::size_t byte = 0; byte < sizeof counter; ++byte) {
        nonce[4 + byte] = static_cast<std::uint8_t>(counter >> (8 * byte));
    }
    return nonce;
}

// The counter that ends in these two bytes and lies nearest to the newest one.
std::uint64_t widen_counter(ByteView packet, std::uint64_t newest) {
    const auto low = static_cast<std::uint16_t>(packet[0] + (packet[1] * 256));
    const auto ahead = static_cast<std::int16_t>(low - newest);
    return newest + static_cast<std::uint64_t>(ahead);
}

}  // namespace

std::optional<Cipher> Cipher::agree(Side side, const KeyPair& identity, const KeyPair& ephemeral_key,
                                    const Hello& theirs) {
    std::array<Key, 3> shared{};  // the two ephemeral keys, the client's identity, the server's identity
    const bool client = side == Side::client;
    const auto exchange = [&](std::size_t index, const KeyPair& own, const PublicKey& other) {
        return crypto_scalarmult(shared[index].data(), own.secret_key.data(), other.data()) == 0;
    };
    if (!exchange(0, ephemeral_key, theirs.ephemeral_key) ||
        !exchange(client ? 1 : 2, identity, theirs.ephemeral_key) ||
        !exchange(client ? 2 : 1, ephemeral_key, theirs.identity)) {
        return std::nullopt;
    }

    const Hello ours{
        .protocol = theirs.protocol, .identity = identity.public_key, .ephemeral_key = ephemeral_key.public_key};
    Bytes transcript{key_label.begin(), key_label.end()};
    for (const Key& secret : shared) transcript.insert(transcript.end(), secret.begin(), secret.end());
    encode(client ? ours : theirs, transcript);
    encode(client ? theirs : ours, transcript);

    std::array<std::uint8_t, 2 * sizeof(Key)> keys{};  // toward the server, then toward the client
    crypto_generichash(keys.data(), keys.size(), transcript.data(), transcript.size(), nullptr, 0);
    Cipher cipher;
    std::copy_n(keys.begin(), sizeof(Key), (client ? cipher.send_key_ : cipher.receive_key_).begin());
    std::copy_n(keys.begin() + sizeof(Key), sizeof(Key), (client ? cipher.receive_key_ : cipher.send_key_).begin());
    return cipher;
}

void Cipher::seal(Channel channel, ByteView plain, Bytes& packet) {
    const std::uint64_t counter = ++channels_[static_cast<std::size_t>(channel)].sent;
    packet.resize(plain.size() + overhead);
    packet[0] = static_cast<std::uint8_t>(counter);
    packet[1] = static_cast<std::uint8_t>(counter >> 8U);
    crypto_aead_chacha20poly1305_ietf_encrypt(&packet[counter_bytes], nullptr, plain.data(), plain.size(), nullptr, 0,
                                              nullptr, nonce_for(channel, counter).data(), send_key_.data());
}

bool Cipher::open(Channel channel, ByteView packet, Bytes& plain) {
    if (packet.size() <= overhead) return false;
    Counters& counters = channels_[static_cast<std::size_t>(channel)];
    const std::uint64_t counter = widen_counter(packet, counters.newest);
    const bool older = counter <= counters.newest;
    const std::uint64_t distance = older ? counters.newest - counter : counter - counters.newest;
    if (older && (distance >= replay_window || ((counters.seen >> distance) & 1U) != 0)) return false;

    const ByteView sealed = packet.subspan(counter_bytes);
    plain.resize(packet.size() - overhead);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(), sealed.size(), nullptr,
                                                  0, nonce_for(channel, counter).data(), receive_key_.data()) != 0) {
        return false;
    }
    if (older) {
        counters.seen |= std::uint64_t{1} << distance;
    } else {
        counters.seen = (distance < replay_window ? counters.seen << distance : 0) | 1U;
        counters.newest = counter;
    }
    return true;
}

}  // namespace snake
