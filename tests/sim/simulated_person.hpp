// A player as people are: it sees only the frames that the view is handed, and each key comes a while after the frame
// that prompted it. It thinks with the built-in bot, and like a person it allows for where its snake will be by then.
#pragma once

#include <deque>

#include "client/netcode/frame.hpp"
#include "shared/game/bot.hpp"

namespace snake {

class SimulatedPerson {
public:
    static constexpr Duration reaction_time = std::chrono::milliseconds{200};  // the usual

    SimulatedPerson(Strength strength, std::uint64_t seed, Duration reaction = reaction_time)
        : strength_{strength}, reaction_time_{reaction}, rng_{seed} {}

    // Once a frame. Returns the key that comes down now, if one does.
    std::optional<Direction> act(const Frame& frame, Time now);

private:
    struct Key {
        Time at;
        Direction direction;
    };

    void think(const World& world, const DrawnSnake& own, Time now);

    Strength strength_;
    Duration reaction_time_;
    Rng rng_;
    Bot bot_;
    std::deque<Key> keys_;  // on their way to the fingers
    Time planned_step_at_;
    std::optional<Cell> feared_;
    std::vector<Cell> path_;
};

}  // namespace snake
