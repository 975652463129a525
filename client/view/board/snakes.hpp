// Draws snakes, living and dissolving, as bands of dots.
#pragma once

#include "client/view/board/glitches.hpp"
#include "client/view/board/plotter.hpp"
#include "client/view/board/skins.hpp"

namespace snake::view {

// In dots of the board, with the fraction.
struct Position {
    float x = 0;
    float y = 0;
};

constexpr Position position_of(Point dot) { return {static_cast<float>(dot.x), static_cast<float>(dot.y)}; }
Position head_position(const DrawnSnake& snake);

void plot_snake(Plotter& plotter, const DrawnSnake& snake, const Skin& skin, const Glitches& glitches);

inline constexpr int dissolve_ticks = 24;

// Remains crumble from the tail, and are gone at the age of `dissolve_ticks`.
void plot_remains(Plotter& plotter, const Remains& remains, int age_ticks, Colour colour);

// The moment of a collision, held still so that the player can see what happened.
struct Crash {
    Remains victim;            // with an impact
    std::vector<Cell> killer;  // the other snake as it lay then, if there was one
};

inline constexpr int crash_ticks = 60;

// Both snakes as fading shadows, under all that still lives.
void plot_crash_shadows(Plotter& plotter, const Crash& crash, int age_ticks, Colour victim, Colour killer);

// A burst around the cell, over everything.
void plot_impact(Plotter& plotter, Cell cell);

}  // namespace snake::view
