#include "shared/protocol/keys.hpp"

#include <bit>
#include <stdexcept>

#include <sodium.h>

namespace snake {
namespace {

// Every use of libsodium starts from a key or a random number, so this is the one place that must start it.
void start_sodium() {
    static const int status = sodium_init();
    if (status < 0) throw std::runtime_error{"libsodium cannot start"};
}

std::array<std::uint8_t, crypto_generichash_BYTES> digest_of(std::string_view text, ByteView key = {}) {
    std::array<std::uint8_t, crypto_generichash_BYTES> digest{};
    crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const std::uint8_t*>(text.data()), text.size(),
                       key.data(), key.size());
    return digest;
}

}  // namespace

KeyPair KeyPair::generate() { return from_secret(random_bytes<SecretKey>()); }

KeyPair KeyPair::from_secret(const SecretKey& secret) {
    start_sodium();
    KeyPair pair{.secret_key = secret};
    crypto_scalarmult_base(pair.public_key.data(), secret.data());
    return pair;
}

PublicKey companion_identity(const PublicKey& key, std::string_view name) { return digest_of(name, key); }

void fill_random(std::span<std::uint8_t> bytes) {
    start_sodium();
    randombytes_buf(bytes.data(), bytes.size());
}

std::uint64_t random_number() { return std::bit_cast<std::uint64_t>(random_bytes<std::array<std::uint8_t, 8>>()); }

bool same_secret(std::string_view one, std::string_view other) {
    return crypto_verify_32(digest_of(one).data(), digest_of(other).data()) == 0;
}

std::string to_hex(ByteView bytes) {
    std::string hex(2 * bytes.size(), '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
    return hex;
}

bool from_hex(std::string_view hex, std::span<std::uint8_t> bytes) {
    std::size_t size = 0;
    return !hex.empty() &&
           sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), " \r\n", &size, nullptr) == 0 &&
           size == bytes.size();
}

}  // namespace snake
