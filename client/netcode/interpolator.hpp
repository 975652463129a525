// Plays deltas on a world of its own and draws the snakes between two ticks.
#pragma once

#include "client/netcode/frame.hpp"

namespace snake {

class Interpolator {
public:
    explicit Interpolator(World world) : world_{std::move(world)} {}

    // Throws InvalidState, after which this is of no more use.
    void play(const Delta& delta);

    // The picture `fraction` of a tick after the last delta, with all that was played since the last call.
    // It is valid until the next call or move. Given the time since the last frame, a head whose step came late
    // catches up instead of leaping.
    Frame& frame(float fraction, std::optional<FineTicks> elapsed = std::nullopt);

    // For a big screen: from now on the seat's head ends each slide so much sooner, and then waits in its cell.
    void finish_early(SeatId id, FineTicks lead) { leads_.at(id.value) = lead; }
    void finish_on_time() { std::ranges::fill(leads_, FineTicks{}); }

    [[nodiscard]] const World& world() const { return world_; }

private:
    struct Head {
        std::uint32_t life = 0;
        double steps = 0;  // 2.5 is halfway from the cell of step 2 into that of step 3
    };

    float slide_head(SeatId id, float fraction, std::optional<FineTicks> elapsed);

    World world_;
    std::vector<Head> heads_{world_.seats.size()};  // as last drawn
    std::vector<FineTicks> leads_{world_.seats.size()};
    Frame frame_;
    int ticks_ = 0;
    std::vector<Event> events_;
    std::vector<Remains> remains_;
};

}  // namespace snake
