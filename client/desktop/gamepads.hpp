// Gamepads, through SDL's game-controller layer, which knows the standard layout of each model. Pads may be plugged
// in and out at any time. A joystick that SDL does not know as a gamepad is ignored.
#pragma once

#include <map>

#include "client/view/ui/gamepad.hpp"

namespace snake::view {

class Gamepads {
public:
    Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    std::vector<KeyPress> poll();

private:
    std::map<std::int32_t, Gamepad> pads_;  // by SDL's instance id
};

}  // namespace snake::view
