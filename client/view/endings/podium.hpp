// The end of a match or a cup: the best three rise on their steps to a tune, and every player gets an award.
#pragma once

#include "client/view/endings/awards.hpp"
#include "client/view/hud/contenders.hpp"
#include "client/view/sound/synth.hpp"

namespace snake::view {

class Podium {
public:
    // `here` names this screen's players, whose awards come first.
    Podium(RoomState room, std::vector<std::string> here);

    std::vector<Sound> advance(Duration elapsed);
    [[nodiscard]] Duration shown_for() const { return shown_for_; }

    // For the dot font, and as in "Zoë wins the cup."
    [[nodiscard]] std::string title() const { return room_.cup ? "CHAMPION" : "MATCH OVER"; }
    [[nodiscard]] std::string verdict() const;

    void draw_steps(Canvas& canvas, Rect area) const;

    // Those that do not fit take turns. From a server that counts no feats, the standings instead.
    void draw_awards(Canvas& canvas, Rect area) const;

    // Over the whole picture.
    void draw_confetti(Canvas& canvas) const;

private:
    struct Laureate {
        std::string name;
        std::optional<Outfit> outfit;
        Award award;
    };

    void draw_step(Canvas& canvas, Rect column, std::size_t index) const;
    static void draw_award(Canvas& canvas, Rect box, const Laureate& one);

    RoomState room_;
    std::vector<std::string> here_;
    std::vector<Contender> best_;
    std::vector<Laureate> laureates_;
    Duration shown_for_{};
    bool begun_ = false;
};

}  // namespace snake::view
