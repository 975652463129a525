// Draws what stands still on the board: walls, paint, the hill, portals, food and bugs.
#pragma once

#include <tuple>

#include "client/view/board/glitches.hpp"
#include "client/view/board/plotter.hpp"
#include "client/view/board/skins.hpp"

namespace snake::view {

// The unlit dots and the walls. They are drawn again only when the camera, the palette or the board has changed.
class Backdrop {
public:
    const Dots& dots(const World& world, Point origin, Point size, const Palette& palette);

private:
    std::tuple<Point, Point, Point, const Palette*> drawn_for_;  // the board's size, and the other arguments
    std::vector<Cell> walls_;
    Dots dots_;
};

// Under all else.
void plot_paint(Plotter& plotter, const Frame& frame);
void plot_hills(Plotter& plotter, const World& world);

void plot_portals(Plotter& plotter, const World& world, const Glitches& glitches);
void plot_items(Plotter& plotter, const World& world);

}  // namespace snake::view
