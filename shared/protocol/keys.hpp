// Key pairs and secure random numbers. A public key is a player's or a server's whole identity.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "shared/base/bytes.hpp"

namespace snake {

using PublicKey = std::array<std::uint8_t, 32>;
using SecretKey = std::array<std::uint8_t, 32>;

struct KeyPair {
    PublicKey public_key{};
    SecretKey secret_key{};

    static KeyPair generate();
    static KeyPair from_secret(const SecretKey& secret);
};

// Stands for someone who plays beside the owner of `key`, so that their scores are their own. Nobody has its secret.
PublicKey companion_identity(const PublicKey& key, std::string_view name);

void fill_random(std::span<std::uint8_t> bytes);
std::uint64_t random_number();

template <class Array>
Array random_bytes() {
    Array bytes{};
    fill_random(bytes);
    return bytes;
}

// Takes as long wherever the two differ.
bool same_secret(std::string_view one, std::string_view other);

std::string to_hex(ByteView bytes);

// False unless `hex` fills `bytes` exactly.
bool from_hex(std::string_view hex, std::span<std::uint8_t> bytes);

}  // namespace snake
