// Text entry for a player with only a pointer or a gamepad.
#pragma once

#include "client/view/ui/menu.hpp"

namespace snake::view {

// The end of the field's text on a line, with a caret if it is `active`.
void draw_field(Canvas& canvas, Rect box, const Field& field, Colour colour, bool active);

// A grid of characters that edits the field. A real keyboard works there too. `done` may be empty.
ScreenPtr keyboard_screen(App& app, std::string title, Field field, std::function<void()> done);

}  // namespace snake::view
