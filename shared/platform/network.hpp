// What the operating system knows of addresses: their text, names, and this machine's own.
#pragma once

#include <vector>

#include "shared/net/address.hpp"

namespace snake {

std::optional<Ip> parse_ip(std::string_view text);

// Every address of the name, best first. It blocks on DNS, so keep it off the game thread and the frame loop.
// Throws std::runtime_error for an unknown host.
std::vector<Ip> resolve(const std::string& host);

struct Interface {
    Ip ip;
    std::optional<Ip> broadcast;
};

// This machine's addresses on the networks that are up, loopback aside.
std::vector<Interface> network_interfaces();

}  // namespace snake
