// Who is where: the scoreboard and the minimap.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/paint/canvas.hpp"
#include "shared/protocol/party.hpp"

namespace snake::view {

// The taken seats, best first, by what wins in the room's mode.
std::vector<SeatId> ranking_of(const World& world);

// From 1, by the same measure. Equals share one.
std::size_t place_in_round(const World& world, SeatId seat);

// The teams, then as many seats as fit, and always `marked`. A click on a seat calls `choose`. `room` may be null.
void draw_scoreboard(Canvas& canvas, Rect area, const Frame& frame, const RoomState* room, std::optional<SeatId> marked,
                     const std::function<void(SeatId)>& choose);

// As large as fits `box`. `seen` is the camera's view, in dots.
void draw_minimap(Canvas& canvas, Rect box, const Frame& frame, Rect seen, std::optional<SeatId> marked);

}  // namespace snake::view
