// Draws snakes, living and dissolving, as bands of dots.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/game/glitches.hpp"
#include "client/view/game/plotter.hpp"

namespace snake::view {

struct Skin {
    Colour colour;
    Sprite pattern;
};

// Only the player's own is solid.
Skin skin_of(SeatId seat, std::optional<SeatId> own, const Palette& palette);

// In dots of the board, with the fraction.
struct Position {
    float x = 0;
    float y = 0;
};

Position head_position(const DrawnSnake& snake);

void plot_snake(Plotter& plotter, const DrawnSnake& snake, const Skin& skin, const Glitches& glitches);

inline constexpr int dissolve_ticks = 24;

// Remains crumble from the tail, and are gone at the age of `dissolve_ticks`.
void plot_remains(Plotter& plotter, const Remains& remains, int age_ticks, Colour colour);

}  // namespace snake::view
