// X11's key codes as the game names keys, under whatever keyboard layout is in force.
#pragma once

#include "client/view/ui/input.hpp"

namespace snake::view {

// `state` is the event's, with its modifiers and layout group. The name is empty for a key that the game cannot name.
KeyPress key_press_of(unsigned key_code, unsigned state);

// What the key at a place such as "KeyW" is labelled with.
std::string x11_key_label(const std::string& place);

}  // namespace snake::view
