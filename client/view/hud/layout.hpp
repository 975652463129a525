// Where the parts of a game go. On a wide screen the board has a sidebar; on an upright one, strips below it.
#pragma once

#include "client/view/paint/canvas.hpp"

namespace snake::view {

struct GameLayout {
    Rect hud;
    Rect board;
    Rect heading;   // the room and the mode
    Rect scores;    // on a wide screen, the minimap and the feed take their room off this
    Rect map;       // upright only
    Rect feed;      // where it is empty, the feed takes its room off `scores`
    Rect controls;  // the screen's own, as high as it asked
    Rect status;    // one row, also the screen's own
};

// Given the dots of its `board`, an upright screen gives up lines of scores so that the floor covers half of it.
GameLayout lay_out_game(const Canvas& canvas, int controls_height = 0, Point board = {});

// A thin strip, a board as large as can be, and a sidebar in what that leaves.
GameLayout lay_out_big_screen(const Canvas& canvas, int controls_height, Point board);

}  // namespace snake::view
