// The nginx of config/agones, in front of servers on loopback. Each has an address of its own, as a pod does.
#pragma once

#include "shared/net/address.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {

// For doctest::skip. tests/websocket/fetch_daemons.sh fetches nginx.
bool lacks_fleet_proxy();

class FleetProxy {
public:
    // Takes each server's `fleet.name`, and returns once it listens. It calls them from 127.0.0.1.
    explicit FleetProxy(const std::vector<std::string>& names);

    [[nodiscard]] Address address() const { return host(1); }

    // Where the server with that place among the names must listen.
    [[nodiscard]] Address server(std::uint32_t index) const { return host(11 + index); }

private:
    [[nodiscard]] Address host(std::uint32_t number) const { return {ipv4(network_.ip.v4() + number), network_.port}; }

    Address network_;
    TempFolder folder_;
    std::optional<Process> process_;
};

}  // namespace snake
