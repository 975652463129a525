// The baseline: an ENet server that moves one datagram each way for each client in each tick, and runs no game.
#pragma once

#include <cstddef>

#include "shared/base/time.hpp"

namespace snake {

struct BareLoad {
    int clients;
    std::size_t bytes_down;  // of UDP payload in each datagram
    std::size_t bytes_up;
};

// The server's share of a core.
double bare_enet_cpu(BareLoad load, Duration length);

}  // namespace snake
