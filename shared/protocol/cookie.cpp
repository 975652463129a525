#include "shared/protocol/cookie.hpp"

#include <bit>

#include <sodium.h>

#include "shared/protocol/keys.hpp"

namespace snake {

Cookies::Cookies() : secret_{random_bytes<decltype(secret_)>()} {}

std::uint32_t Cookies::issue(Address to, Time now) const {
    const std::array<std::uint64_t, 4> facts{to.ip.high, to.ip.low, to.port,
                                             static_cast<std::uint64_t>(now.time_since_epoch() / window)};
    const auto message = std::bit_cast<std::array<std::uint8_t, sizeof facts>>(facts);
    std::array<std::uint8_t, crypto_shorthash_BYTES> digest{};
    crypto_shorthash(digest.data(), message.data(), message.size(), secret_.data());
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(digest));
}

bool Cookies::valid(std::uint32_t cookie, Address from, Time now) const {
    return cookie == issue(from, now) || cookie == issue(from, now - window);
}

}  // namespace snake
