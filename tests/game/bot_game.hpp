// A game among bots with no server, in which everything comes from one seed.
#pragma once

#include "shared/game/bot.hpp"
#include "shared/game/rules.hpp"

namespace snake {

class BotGame {
public:
    // A bot of each strength joins with the first tick, from seat 0 up. The first round is played with Rng{seed}.
    BotGame(const Setup& setup, std::uint64_t seed, std::vector<Strength> strengths);

    // With every seat taken by a normal bot.
    BotGame(const Setup& setup, std::uint64_t seed);

    // `extra` goes before the bots' own commands.
    const Delta& tick(std::span<const Command> extra = {});

    [[nodiscard]] bool over() const { return world.round.number > 0 && world.round.phase == Phase::results; }

    World world;
    HouseRules house;
    Rng rng;                        // the rules'
    std::vector<Command> commands;  // of the last tick
    int mischief_percent = 0;       // how often a tick also gets a random command, which may well be impossible

private:
    Command random_command();

    std::vector<Strength> strengths_;
    Rules rules_{newest_rules};
    Bot bot_;
    Rng whims_;
};

}  // namespace snake
