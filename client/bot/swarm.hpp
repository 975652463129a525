// Runs any number of windowless clients on one thread, each on its own transport.
#pragma once

#include <atomic>

#include "client/bot/player_spec.hpp"
#include "shared/net/transport.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {

struct SwarmOptions {
    std::vector<Route> routes;
    std::string name;
    std::string room;
    std::string password;
    bool spectate = false;
    int count = 1;
    std::optional<KeyPair> identity;  // of the one client; otherwise each has a new one
    std::optional<int> rounds;        // each client leaves once it has played, or watched, this many to their end
    std::optional<Duration> duration;
    PlayerSpec player{"snake-bot", Strength::normal};  // only a built-in bot can steer more than one client
    bool json = false;                                 // end with a line of totals
    bool stdio = false;                                // another program steers the one client
};

struct SwarmResult {
    std::optional<std::string> farewell;  // from a server that shut down
    std::vector<std::string> failures;    // each distinct reason why a client could not join or stay
};

// Returns when the time is up, `stop` is set, or no client is left.
SwarmResult run_swarm(const SwarmOptions& options, const std::atomic<bool>& stop);

}  // namespace snake
