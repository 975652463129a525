// A connection of our own to the X server, beside SFML's.
#pragma once

#include "client/desktop/native.hpp"

struct _XDisplay;  // NOLINT(bugprone-reserved-identifier): Xlib's own name

namespace snake::view {

// Throws std::runtime_error if there is no display.
_XDisplay* x11_display();

// `state` is the event's, with its modifiers and layout group. The name is empty for a key that the game cannot name.
KeyPress key_press_of(unsigned key_code, unsigned state);

}  // namespace snake::view
