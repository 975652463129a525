// Counts what each seat does in a round, for a podium's awards.
#pragma once

#include "shared/protocol/room_state.hpp"

namespace snake {

class FeatCount {
public:
    // `world` is the result of `delta`.
    void follow(const Delta& delta, const World& world);

    // Adds the seat's round so far.
    void add_to(Feats& total, SeatId id, const World& world) const;

private:
    struct Tally {
        Feats feats;
        Tick spawned_at;
    };

    std::vector<Tally> seats_;
};

}  // namespace snake
