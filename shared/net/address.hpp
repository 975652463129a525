// IPv4 addresses, and turning what a person typed into one.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace snake {

inline constexpr std::uint16_t default_port = 7333;
inline constexpr std::size_t max_address_characters = 260;  // the longest host name, and a port

// In host byte order.
struct Ip {
    std::uint32_t value = 0;

    auto operator<=>(const Ip&) const = default;
};

inline constexpr Ip any_ip{0};
inline constexpr Ip loopback_ip{0x7F000001};

struct Address {
    Ip ip;
    std::uint16_t port = 0;

    auto operator<=>(const Address&) const = default;
};

struct HostAndPort {
    std::string host;
    std::uint16_t port = default_port;
};

std::string to_string(Ip ip);
std::string to_string(Address address);
std::optional<Ip> parse_ip(std::string_view dotted);

// Takes `host` or `host:port`. Throws std::invalid_argument with a sentence for the user, also for IPv6.
HostAndPort parse_address(std::string_view text);

// Blocks on DNS, so keep it off the game thread and the frame loop. Throws std::runtime_error for an unknown host.
Address resolve(const HostAndPort& target);

}  // namespace snake
