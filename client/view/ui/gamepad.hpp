// Turns a gamepad's state, read once a frame, into key presses.
#pragma once

#include <bitset>

#include "client/profile/key_names.hpp"
#include "client/view/ui/input.hpp"

namespace snake::view {

// In the standard layout.
struct PadState {
    std::bitset<pad_buttons.size()> buttons;
    float stick_x = 0;  // of the left stick, from -1 to 1, rightward and downward
    float stick_y = 0;
};

class Gamepad {
public:
    // The indexes in `pad_buttons` of what is newly pressed.
    std::vector<std::size_t> presses(const PadState& state);

private:
    std::bitset<pad_buttons.size()> held_;
    std::bitset<4> tilted_;  // up, down, left, right
};

}  // namespace snake::view
