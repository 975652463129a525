// A modified client that plays with the built-in bot and abuses what the server allows for lag. It sits next to the
// server, and chooses each step from the very newest world.
#pragma once

#include "tests/sim/outcomes.hpp"
#include "tests/sim/scripted_client.hpp"

namespace snake {

enum class Trick : std::uint8_t {
    none,
    withhold,     // in danger it settles nothing, and stays suspended until the danger has passed
    fake_delay,   // it always acks an old tick, and so collects last looks
    deny_seeing,  // in danger it acks an old tick, and leaves the last look unanswered until the danger has passed
    early_epoch,  // in danger it names its next epoch, so that a suspension turns into a countdown at once
};
inline constexpr std::array all_tricks{Trick::none, Trick::withhold, Trick::fake_delay, Trick::deny_seeing,
                                       Trick::early_epoch};

constexpr std::string_view name_of(Trick trick) {
    return std::array{"none", "withhold input", "fake delay", "deny seeing",
                      "early epoch"}[static_cast<unsigned>(trick)];
}

class Cheater {
public:
    Cheater(Simulation& simulation, std::string name, Trick trick, std::uint64_t seed);

private:
    void play();

    ScriptedClient client_;
    Trick trick_;
    Bot bot_;
    Rng rng_;
};

// Half of a room, "cheat", plays the trick, and the other half, "honest", is the same program without it. With no trick
// the others are real clients at 4 ms, which shows what sitting next to the server is worth. A `varied` room has
// pickups, and a rotation that plays every other round on a map.
Outcomes::Groups play_against_honest(Mode mode, Trick trick, int rounds, bool varied = false);

}  // namespace snake
