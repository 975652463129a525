// The baselines: servers that move messages of the game's sizes, at its rates, and run no game. Each runs on the first
// core, with its clients on the second, and returns its share of that core.
#pragma once

#include <cstddef>
#include <functional>

#include "shared/base/time.hpp"

namespace snake {

struct BareLoad {
    int clients;
    std::size_t bytes_down;  // of UDP or TCP payload in each message
    std::size_t bytes_up;
    double messages_down;  // to each client in a second
    double messages_up;

    // How many messages a tick brings to or from all the clients, at that rate.
    [[nodiscard]] double each_tick(double rate) const { return clients * rate / ticks_per_second; }
};

// Spreads a rate over ticks and clients.
class RoundRobin {
public:
    void take_turns(double count, std::size_t clients, const auto& send_to) {
        for (owed_ += count; owed_ >= 1; --owed_) send_to(turn_++ % clients);
    }

private:
    double owed_ = 0;
    std::size_t turn_ = 0;
};

double bare_enet_cpu(BareLoad load, Duration length);

// With epoll, on one thread that wakes once a tick. Its messages have no framing.
double bare_tcp_cpu(BareLoad load, Duration length);

// Calls both on every tick, each on its core and half a tick apart. The first four seconds are not counted.
double cpu_of_ticking(const std::function<void()>& server, const std::function<void()>& clients, Duration length);

}  // namespace snake
