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
    Rect feed;      // upright only
    Rect controls;  // the screen's own, as high as it asked
    Rect status;    // one row, also the screen's own
};

GameLayout lay_out_game(const Canvas& canvas, int controls_height = 0);

}  // namespace snake::view
