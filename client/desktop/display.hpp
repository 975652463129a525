// Apart from the rest, because Xlib's macros clash with SFML's names.
#pragma once

namespace snake::view {

// SFML aborts if it cannot open the display. This throws std::runtime_error instead.
void require_display();

}  // namespace snake::view
