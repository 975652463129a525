// Which snakes are this screen's, and what each snake looks like.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/paint/canvas.hpp"

namespace snake::view {

// The seats of the players at this screen, the first player's first.
std::vector<SeatId> seats_here(const Frame& frame);
bool is_here(const Frame& frame, std::optional<SeatId> seat);

// The seat to call "you". None where several share the screen, since each is then called by name.
inline std::optional<SeatId> sole_player(const Frame& frame) {
    return frame.companions.empty() ? frame.own : std::nullopt;
}

struct Skin {
    Colour colour;
    Sprite pattern;
};

// Only this screen's snakes are solid. In a room with teams, the rest wear their team's pattern.
Skin skin_of(const Frame& frame, SeatId seat, const Palette& palette);
Skin team_skin(std::size_t team, const Palette& palette);

// A short piece of the skin. It takes its room off the left of `row`.
void draw_swatch(Canvas& canvas, Rect& row, const Skin& skin);

}  // namespace snake::view
