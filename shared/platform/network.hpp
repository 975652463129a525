// What the operating system knows of addresses: their text, names, and this machine's own.
#pragma once

#include <array>
#include <vector>

#include "shared/net/address.hpp"

namespace snake {

// An IPv6 address as it is sent.
using IpBytes = std::array<std::uint8_t, 16>;
Ip ipv6(const IpBytes& bytes);
IpBytes bytes_of(Ip ip);

std::optional<Ip> parse_ip(std::string_view text);
std::optional<Ip> parse_ipv4(std::string_view text);

// Takes a range such as 192.0.2.0/24 or 2001:db8::/48, or a single address.
std::optional<Subnet> parse_subnet(std::string_view text);

// Every address of the name, best first. It blocks on DNS, so keep it off the game thread and the frame loop.
// Throws std::runtime_error for an unknown host.
std::vector<Ip> resolve(const std::string& host);

// What this machine calls itself.
std::string host_name();

struct Interface {
    Ip ip;
    std::optional<Ip> broadcast;
    std::optional<std::uint32_t> default_route;  // its metric, if one leads through this network; the lowest wins
};

// Whether to leave out a network that is switched on but has no link yet, as at boot or with its cable out.
enum class Carrier : std::uint8_t { required, optional };

// This machine's IPv4 addresses on the networks that are up, loopback aside.
std::vector<Interface> network_interfaces(Carrier carrier = Carrier::required);

// Where others may reach a server that is bound there, best first and never none. It asks the system at each call.
std::vector<Address> reachable_addresses(Address bind);

// If so, this machine's addresses are private to a host whose own cannot be known.
bool in_container();

}  // namespace snake
