#include "client/view/ui/gamepad.hpp"

namespace snake::view {

std::vector<std::size_t> Gamepad::presses(const PadState& state) {
    // Hysteresis: with one threshold, a stick that trembles there would press again and again.
    constexpr float pressed_at = 0.6F;
    constexpr float released_at = 0.35F;
    std::bitset<pad_buttons.size()> pressed = state.buttons & ~held_;
    held_ = state.buttons;

    const std::array tilts{-state.stick_y, state.stick_y, -state.stick_x, state.stick_x};
    for (std::size_t way = 0; way < tilts.size(); ++way) {
        const bool was_tilted = tilted_[way];
        tilted_[way] = tilts[way] > (was_tilted ? released_at : pressed_at);
        if (tilted_[way] && !was_tilted) pressed.set(pad_buttons.size() - tilts.size() + way);
    }
    std::vector<std::size_t> buttons;
    for (std::size_t button = 0; button < pressed.size(); ++button) {
        if (pressed[button]) buttons.push_back(button);
    }
    return buttons;
}

}  // namespace snake::view
