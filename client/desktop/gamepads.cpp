#include "client/desktop/gamepads.hpp"

#include <SDL.h>

namespace snake::view {
namespace {

// In the order of `pad_buttons`. To SDL the triggers are axes.
constexpr std::size_t left_trigger = 6;
constexpr std::size_t right_trigger = 7;
constexpr std::array<SDL_GameControllerButton, pad_buttons.size()> sdl_buttons{SDL_CONTROLLER_BUTTON_A,
                                                                               SDL_CONTROLLER_BUTTON_B,
                                                                               SDL_CONTROLLER_BUTTON_X,
                                                                               SDL_CONTROLLER_BUTTON_Y,
                                                                               SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                                                               SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                                                                               SDL_CONTROLLER_BUTTON_INVALID,
                                                                               SDL_CONTROLLER_BUTTON_INVALID,
                                                                               SDL_CONTROLLER_BUTTON_BACK,
                                                                               SDL_CONTROLLER_BUTTON_START,
                                                                               SDL_CONTROLLER_BUTTON_LEFTSTICK,
                                                                               SDL_CONTROLLER_BUTTON_RIGHTSTICK,
                                                                               SDL_CONTROLLER_BUTTON_DPAD_UP,
                                                                               SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                                                               SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                                                                               SDL_CONTROLLER_BUTTON_DPAD_RIGHT};

SDL_GameControllerAxis trigger_of(std::size_t button) {
    return button == left_trigger ? SDL_CONTROLLER_AXIS_TRIGGERLEFT : SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
}

bool is_trigger(std::size_t button) { return button == left_trigger || button == right_trigger; }

PadState state_of(SDL_GameController* pad) {
    const auto axis = [&](SDL_GameControllerAxis which) {
        return static_cast<float>(SDL_GameControllerGetAxis(pad, which)) / SDL_JOYSTICK_AXIS_MAX;
    };
    PadState state{.stick_x = axis(SDL_CONTROLLER_AXIS_LEFTX), .stick_y = axis(SDL_CONTROLLER_AXIS_LEFTY)};
    for (std::size_t button = 0; button < sdl_buttons.size(); ++button) {
        state.buttons[button] = is_trigger(button) ? axis(trigger_of(button)) > 0.6F
                                                   : SDL_GameControllerGetButton(pad, sdl_buttons[button]) != 0;
    }
    return state;
}

// The device's own number for a button that is down, which is how older settings files name it.
std::string number_of(SDL_GameController* pad, const PadState& state, std::size_t button) {
    const SDL_GameControllerButtonBind bind = is_trigger(button)
                                                  ? SDL_GameControllerGetBindForAxis(pad, trigger_of(button))
                                                  : SDL_GameControllerGetBindForButton(pad, sdl_buttons[button]);
    const bool numbered = state.buttons[button] && bind.bindType == SDL_CONTROLLER_BINDTYPE_BUTTON;
    return numbered ? numbered_button(bind.value.button) : "";
}

}  // namespace

Gamepads::Gamepads() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Linux's own drivers keep the buttons' numbers. Windows has none for some pads, such as a wired Switch Pro.
    if (std::string_view{SDL_GetPlatform()} == "Linux") SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // if it fails, no pad is ever reported
}

Gamepads::~Gamepads() { SDL_Quit(); }

std::vector<KeyPress> Gamepads::poll() {
    for (SDL_Event event{}; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_CONTROLLERDEVICEADDED && SDL_GameControllerOpen(event.cdevice.which) != nullptr) {
            pads_.try_emplace(SDL_JoystickGetDeviceInstanceID(event.cdevice.which));
        } else if (event.type == SDL_CONTROLLERDEVICEREMOVED && pads_.erase(event.cdevice.which) > 0) {
            SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
        }
    }
    std::vector<KeyPress> keys;
    for (auto& [id, gamepad] : pads_) {
        SDL_GameController* pad = SDL_GameControllerFromInstanceID(id);
        const PadState state = state_of(pad);
        for (const std::size_t button : gamepad.presses(state)) {
            keys.push_back(
                {.name = std::string{pad_buttons[button]}, .number = number_of(pad, state, button), .pad = id});
        }
    }
    return keys;
}

}  // namespace snake::view
