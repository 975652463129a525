// A phone as a pad: all of it is the player's colour, to swipe on while they watch the big screen.
#pragma once

#include "client/view/hud/contenders.hpp"

namespace snake::view {

// The frame must have a seat of its own. `room` may be null.
void draw_pad(Canvas& canvas, Rect area, const Frame& frame, const RoomState* room);

}  // namespace snake::view
