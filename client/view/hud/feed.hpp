// The last few things that happened or were said.
#pragma once

#include <deque>

#include "client/view/board/skins.hpp"

namespace snake::view {

// As in "Zoë ran into Kaa", or "You ran into Kaa" if the seat is `own`.
std::string obituary(const World& world, const event::Died& death, std::optional<SeatId> own);

class Feed {
public:
    static constexpr std::size_t crowd = 32;  // snakes

    // Chat and notices, which stay longer than the game's own news and are not pushed out by it.
    void say(const Frame& frame, const std::string& text, const std::string& speaker = {});

    // In a crowded room it reports only what concerns `followed`.
    void advance(const Frame& frame, std::optional<SeatId> followed, Duration elapsed);

    // Takes its room off the bottom of `column`, and leaves `floor` pixels of it if it can.
    void draw(Canvas& canvas, Rect& column, int floor = 0) const;

    // The latest thing that nobody in particular said, for a few seconds. Otherwise empty.
    [[nodiscard]] std::string fresh_notice() const;

    // The latest news while it is fresh, large, along the bottom of the area.
    void draw_headline(Canvas& canvas, Rect area) const;

private:
    struct Line {
        std::string text;
        Duration left;
        std::optional<Outfit> outfit;  // of the player that it is by or about
        bool notice = false;
    };

    std::deque<Line> news_;  // the latest first
    std::deque<Line> talk_;
};

}  // namespace snake::view
