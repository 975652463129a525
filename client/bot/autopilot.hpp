// The built-in bot at a client's keyboard.
#pragma once

#include "client/netcode/client.hpp"
#include "shared/game/bot.hpp"

namespace snake {

// Holds only scratch memory and a generator, so one can steer many clients.
class Autopilot {
public:
    Autopilot(Strength strength, std::uint64_t seed) : strength_{strength}, rng_{seed} {}

    // The key to press in ClientListener::on_step_due, if any.
    std::optional<Direction> key_for(const Client& client, Slot slot = 0);

private:
    Strength strength_;
    Rng rng_;
    Bot bot_;
    std::vector<Cell> unconfirmed_;
};

// True if the player has gone three lives without a turn, and only a key press brings it back.
bool is_resting(const Client& client);

}  // namespace snake
