// Proof that a sender can receive at its address, which the server checks without having stored anything.
#pragma once

#include <array>

#include "shared/base/time.hpp"
#include "shared/net/address.hpp"

namespace snake {

class Cookies {
public:
    static constexpr std::chrono::seconds window{10};

    Cookies();

    [[nodiscard]] std::uint32_t issue(Address to, Time now) const;

    // True for a cookie of this window or the one before.
    [[nodiscard]] bool valid(std::uint32_t cookie, Address from, Time now) const;

private:
    std::array<std::uint8_t, 16> secret_;
};

}  // namespace snake
