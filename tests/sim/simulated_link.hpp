// One player's way to the server and back, and what it does to datagrams. The simulated network and the relay for
// real sockets both ask it.
#pragma once

#include <vector>

#include "shared/base/time.hpp"
#include "shared/game/rng.hpp"

namespace snake {

enum class Way : std::uint8_t { up, down, both };

// Each way.
struct NetworkConditions {
    Duration delay{};
    Duration jitter{};  // either side of the delay, which also reorders
    int loss_per_mille = 0;
    int duplicates_per_mille = 0;
    Duration blackout_spacing{};  // on average; each lasts 50 to 250 ms, both ways
    bool tcp = false;             // nothing is lost or reordered: a loss stalls all that follows it
};

class SimulatedLink {
public:
    SimulatedLink(NetworkConditions chosen, std::uint64_t seed) : conditions{chosen}, rng_{seed} {}

    void cut(Way way, Time from, Duration length) { outages_.push_back({way, from, from + length}); }

    // As when a NAT forgets: what was sent from the old address can no longer be answered.
    void change_address() { ++address_changes_; }
    [[nodiscard]] int address_changes() const { return address_changes_; }

    // When the copies of a datagram sent now arrive: usually one, none if it is lost.
    std::vector<Time> arrivals(Way way, Time now);

    // When a TCP segment sent now arrives, after as many retransmissions as it takes.
    Time arrival_by_tcp(Way way, Time now);

    NetworkConditions conditions;

private:
    struct Outage {
        Way way;
        Time from;
        Time until;
    };

    Duration random_up_to(Duration most) { return most * rng_.below(1001) / 1000; }

    void schedule_outages(Time now);
    bool loses(Way way, Time sent_at);
    Duration travel_time();

    Rng rng_;
    std::vector<Outage> outages_;
    Time next_blackout_;
    int address_changes_ = 0;
};

}  // namespace snake
