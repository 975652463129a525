// A game of bots with no server, for behind the title.
#pragma once

#include "client/netcode/interpolator.hpp"
#include "shared/base/accumulator.hpp"
#include "shared/game/bot.hpp"
#include "shared/game/rules.hpp"

namespace snake::view {

class BotGame {
public:
    // A bot takes every seat.
    BotGame(const Setup& setup, std::uint64_t seed);

    // The frame is valid until the next call.
    Frame& advance(Duration elapsed);

private:
    void tick();

    Interpolator interpolator_;
    Rules rules_{newest_rules};
    Bot bot_;
    Rng rng_;
    Accumulator clock_;
    std::vector<Command> commands_;
};

}  // namespace snake::view
