// The strip of numbers above the board, and the banners that lie over it.
#pragma once

#include "client/view/hud/contenders.hpp"

namespace snake::view {

// Of a round's goal, as it begins.
inline constexpr std::chrono::seconds announcement_length{3};

// M:SS, rounded up.
std::string clock_text(Ticks ticks);

// 3, 2 and 1 while the snake is starting, and otherwise 0.
int countdown_number(const World& world, const Snake& snake);

// The same for the snakes that start with the round.
int opening_countdown(const World& world);

// The seconds until the snake starves, once they are few enough to warn of.
std::optional<int> starving_in(const World& world, const Snake& snake);

// A caption in Unifont over a value in the dot font.
void draw_figure(Canvas& canvas, Rect box, std::string_view caption, std::string_view value, Align align = Align::left);

// The numbers are those of `seat`. The hunger warning blinks only if `blinks`.
void draw_hud(Canvas& canvas, Rect strip, const World& world, std::optional<SeatId> seat,
              std::optional<std::uint32_t> hi_score, bool blinks);

// For several players at one screen: the name, score and hunger of each.
void draw_shared_hud(Canvas& canvas, Rect strip, const Frame& frame, bool blinks);

// For a big screen: who leads the match, or until someone does, the round's goal. `room` may be null.
void draw_leaders_hud(Canvas& canvas, Rect strip, const World& world, const RoomState* room);

// On a band of that colour, in the middle of `line`.
void draw_ribbon(Canvas& canvas, Rect line, const std::string& text, Colour colour);

// On paper, along the bottom of the area.
void draw_caption(Canvas& canvas, Rect area, const std::string& text);

struct Banner {
    std::string title;  // in the dot font
    std::string text{};
};

// In the half of the area that `avoid` is not in.
void draw_banner(Canvas& canvas, Rect area, const Banner& banner, Point avoid);

}  // namespace snake::view
