// Who is where: the scoreboard, a round's results and the minimap.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/paint/canvas.hpp"

namespace snake::view {

// The taken seats, best first, by what wins in the room's mode.
std::vector<SeatId> ranking_of(const World& world);

// As many rows as fit, and always that of `marked`. A click on a row calls `choose`, if there is one.
void draw_scoreboard(Canvas& canvas, Rect area, const Frame& frame, std::optional<SeatId> marked,
                     const std::function<void(SeatId)>& choose = {});

void draw_results(Canvas& canvas, Rect area, const Frame& frame);

// As large as fits `box`. `seen` is the camera's view, in dots.
void draw_minimap(Canvas& canvas, Rect box, const Frame& frame, Rect seen, std::optional<SeatId> marked);

}  // namespace snake::view
