// A SimulatedLink made real: a UDP relay on loopback that delays, drops and repeats what passes between clients and a
// server.
#pragma once

#include <map>

#include "tests/loopback/udp.hpp"
#include "tests/sim/simulated_link.hpp"

namespace snake {

class Relay {
public:
    Relay(std::uint16_t server_port, SimulatedLink& link) : server_port_{server_port}, link_{&link} {}

    // Takes in what has come and passes on what is due.
    void pump(Time now);

    // Where clients connect.
    [[nodiscard]] Address address() const { return front_.address(); }

    std::uint64_t bytes_down = 0;  // of UDP payload, as offered by the server

    // If set, every datagram is added to it.
    std::optional<std::vector<Bytes>> capture;

private:
    struct InFlight {
        Way way;
        std::uint16_t client_port;
        Bytes bytes;
    };

    struct Back {
        LoopbackUdp socket;
        Time used_at;
    };

    void offer(Time now, const InFlight& datagram);

    std::uint16_t server_port_;
    SimulatedLink* link_;
    LoopbackUdp front_;
    std::map<std::uint16_t, Back> backs_;  // by client port, as in a NAT
    int address_changes_ = 0;
    std::multimap<Time, InFlight> in_flight_;
};

}  // namespace snake
