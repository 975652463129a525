// The end of a match or a cup: the best three rise on their steps to a tune, and every player gets an award.
#pragma once

#include "client/view/endings/awards.hpp"
#include "client/view/hud/contenders.hpp"
#include "client/view/sound/synth.hpp"

namespace snake::view {

class Podium {
public:
    // The room must have a champion. `here` has the seats of this screen's players, whose awards come first.
    Podium(RoomState room, const std::vector<SeatId>& here);

    std::vector<Sound> advance(Duration elapsed);
    [[nodiscard]] Duration shown_for() const { return shown_for_; }

    // For the dot font, and as in "Zoë wins the cup."
    [[nodiscard]] std::string title() const;
    [[nodiscard]] std::string verdict() const;

    void draw_steps(Canvas& canvas, Rect area) const;

    // Those that do not fit take turns.
    void draw_awards(Canvas& canvas, Rect area) const;

    // Over the whole picture.
    void draw_confetti(Canvas& canvas) const;

private:
    struct Laureate {
        std::string name;
        Outfit outfit;
        Award award;
        bool here;
    };

    void draw_step(Canvas& canvas, Rect column, std::size_t index) const;
    static void draw_award(Canvas& canvas, Rect box, const Laureate& one);

    RoomState room_;
    std::vector<Contender> best_;
    std::vector<Laureate> laureates_;
    Duration shown_for_{};
    bool begun_ = false;
};

}  // namespace snake::view
