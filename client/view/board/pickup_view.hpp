// Draws pickups and what they do. A badge's shape and colour say whom it hits, and its sign says how.
#pragma once

#include "client/view/board/snakes.hpp"

namespace snake::view {

Sprite sign_of(PickupKind kind);

void plot_pickups(Plotter& plotter, const World& world, const Glitches& glitches);

// A ring that closes on each head during an effect's warning, and then runs down with it.
void plot_effects(Plotter& plotter, const Frame& frame);

// Under `static`, hides all of `dots` but a few cells round the player's head. It spares a shared screen.
void plot_static(Dots& dots, const Plotter& plotter, const Frame& frame, const Glitches& glitches);

// Names the effects on the player's snake, in a row along the top of `area`.
void draw_own_effects(Canvas& canvas, Rect area, const Frame& frame);

}  // namespace snake::view
