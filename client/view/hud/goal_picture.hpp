// A short moving picture of what wins a round, for those who do not read the sentence.
#pragma once

#include "client/view/paint/canvas.hpp"
#include "shared/game/world.hpp"

namespace snake::view {

inline constexpr Point sketch_size{9, 5};  // in cells

// As large as fits `box`. It repeats by the world's clock.
void draw_goal_picture(Canvas& canvas, Rect box, const World& world);

}  // namespace snake::view
