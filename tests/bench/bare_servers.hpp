// The baselines: servers that move messages of the game's sizes and run no game. Each runs on the first core, with
// its clients on the second, and returns its share of that core.
#pragma once

#include <cstddef>
#include <functional>

#include "shared/base/time.hpp"

namespace snake {

struct BareLoad {
    int clients;
    std::size_t bytes_down;  // of UDP or TCP payload in each message
    std::size_t bytes_up;
    double messages_up;  // from each client in a second
};

// One datagram each way for each client in each tick, whatever `messages_up` says.
double bare_enet_cpu(BareLoad load, Duration length);

// With epoll, on one thread that wakes once a tick. It sends each client a message in each tick, with no framing.
double bare_tcp_cpu(BareLoad load, Duration length);

// Calls both on every tick, each on its core and half a tick apart. The first four seconds are not counted.
double cpu_of_ticking(const std::function<void()>& server, const std::function<void()>& clients, Duration length);

}  // namespace snake
