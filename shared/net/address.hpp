// Network addresses, and reading a server's address as people type or paste it.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace snake {

inline constexpr std::uint16_t default_port = 7333;
inline constexpr std::size_t max_address_characters = 1300;  // the longest host name, and an encoded room and name

// An IPv6 address, or an IPv4 address mapped into IPv6 as ::ffff:a.b.c.d. In host byte order.
struct Ip {
    static constexpr std::uint64_t v4_prefix = 0xFFFF'0000'0000;

    std::uint64_t high = 0;
    std::uint64_t low = v4_prefix;

    [[nodiscard]] constexpr bool is_v4() const { return high == 0 && (low >> 32U) == (v4_prefix >> 32U); }
    [[nodiscard]] constexpr std::uint32_t v4() const { return static_cast<std::uint32_t>(low); }

    // What the limits count as one address. An IPv6 subscriber owns a whole /64.
    [[nodiscard]] constexpr Ip subscriber() const { return is_v4() ? *this : Ip{high, 0}; }

    auto operator<=>(const Ip&) const = default;
};

constexpr Ip ipv4(std::uint32_t value) { return {0, Ip::v4_prefix | value}; }

inline constexpr Ip any_ip = ipv4(0);
inline constexpr Ip loopback_ip = ipv4(0x7F000001);
inline constexpr Ip broadcast_ip = ipv4(0xFFFFFFFF);

struct Address {
    Ip ip;
    std::uint16_t port = 0;

    auto operator<=>(const Address&) const = default;
};

// The addresses of one family that share their first `bits` with `ip`.
struct Subnet {
    Ip ip;
    int bits = 32;

    [[nodiscard]] bool contains(Ip other) const;
    bool operator==(const Subnet&) const = default;
};

constexpr int address_bits(Ip ip) { return ip.is_v4() ? 32 : 128; }

// Clears the bits of `ip` past the prefix.
Subnet subnet_of(Ip ip, int bits);

std::string to_string(Ip ip);
std::string to_string(Address address);  // IPv6 in brackets
std::string to_string(Subnet subnet);    // a single address has no /BITS

// The link to the page of the server at that address.
std::string link_to(Address server);

// The transports that an address allows.
enum class Via : std::uint8_t { any, udp, websocket };

// How a link asks for its room to be shown.
enum class LinkView : std::uint8_t { board, pad, big_screen };

// A server as a person names it, before any lookup.
struct ServerAddress {
    std::string host;  // an IPv6 address has no brackets here
    std::uint16_t port = default_port;
    Via via = Via::any;
    std::string room{};    // from a link; empty if it has none
    std::string name{};    // likewise
    std::string path{};    // under which a proxy serves it, as in "/snake"
    bool damaged = false;  // it is a party's link, and the code cannot be read
    LinkView view = LinkView::board;
    std::string replay{};   // the name of one on that server
    std::string follow{};   // in that replay: the start of a player's identity, in hex
    bool race = false;      // the replay is a daily's, to be raced and not watched
    bool name_cut = false;  // the link had a longer name, which must not keep a guest out of a party
    bool daily = false;     // it leads to how the player stands in the daily

    bool operator==(const ServerAddress&) const = default;
};

// Takes HOST, HOST:PORT or [IPV6]:PORT, alone or after udp://, ws:// or http://. A link may have a path, and
// end as link.hpp describes. Throws std::invalid_argument with a sentence for the user.
ServerAddress parse_address(std::string_view text);

}  // namespace snake
