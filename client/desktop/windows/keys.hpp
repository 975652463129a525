// The keys of Windows as the game names them.
#pragma once

#include "client/view/ui/input.hpp"

namespace snake::view {

// From the parameters of a WM_KEYDOWN. The name is empty for a key that the game cannot name.
KeyPress key_press_of(unsigned virtual_key, std::uint32_t details);

}  // namespace snake::view
