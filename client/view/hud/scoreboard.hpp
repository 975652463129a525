// Who is where: the scoreboard and the minimap.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/paint/canvas.hpp"
#include "shared/protocol/room_state.hpp"

namespace snake::view {

// The teams, then as many seats as fit, and always `marked`. A click on a seat calls `choose`. `room` may be null.
void draw_scoreboard(Canvas& canvas, Rect area, const Frame& frame, const RoomState* room, std::optional<SeatId> marked,
                     const std::function<void(SeatId)>& choose);

// For a big screen: each team and seat over a bar as long as its share of the best figure.
void draw_score_bars(Canvas& canvas, Rect area, const Frame& frame);

// As large as fits `box`. `seen` is the camera's view, in dots.
void draw_minimap(Canvas& canvas, Rect box, const Frame& frame, Rect seen, std::optional<SeatId> marked);

}  // namespace snake::view
