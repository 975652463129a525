// Bans on identities and addresses.
#pragma once

#include <variant>
#include <vector>

#include "shared/net/address.hpp"
#include "shared/platform/wall_clock.hpp"
#include "shared/protocol/keys.hpp"
#include "shared/protocol/notice.hpp"

namespace snake {

inline constexpr std::size_t max_bans = 10'000;

using BanTarget = std::variant<PublicKey, Subnet>;

// What a ban on one address covers: that IPv4 address, or the /64 around an IPv6 address.
Subnet subscriber_subnet(Ip ip);

// Takes 64 hex digits, an address, or a range such as 192.0.2.0/24.
std::optional<BanTarget> parse_ban_target(std::string_view text);
std::string to_string(const BanTarget& target);

struct Ban {
    BanTarget target;
    std::string name;  // of the player it was aimed at, if there was one
    std::string reason;
    std::optional<std::chrono::sys_seconds> until;  // otherwise for good

    bool operator==(const Ban&) const = default;
    [[nodiscard]] bool covers(const PublicKey& identity, Ip ip) const;
    [[nodiscard]] bool over(std::chrono::sys_seconds now) const { return until && *until <= now; }

    // "for good", or the time left.
    [[nodiscard]] std::string term(std::chrono::sys_seconds now) const;

    // What the player is told.
    [[nodiscard]] Notice notice(std::chrono::sys_seconds now) const;
};

// Replaces any ban on the same target. One that has ended stays until the list is full, since the clock that ended it
// may be wrong. Throws std::runtime_error if the list is full of bans in force.
void add_ban(std::vector<Ban>& bans, const Ban& ban, std::chrono::sys_seconds now);

}  // namespace snake
