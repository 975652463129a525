#include "client/desktop/events.hpp"

#include <SFML/System/String.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <cmath>
#include <utility>

#include "client/profile/key_names.hpp"

namespace snake::view {
namespace {

static_assert(keyboard_keys.size() == sf::Keyboard::KeyCount);

Typed typed(const sf::String& text) {
    std::string utf8;
    sf::Utf32::toUtf8(text.begin(), text.end(), std::back_inserter(utf8));
    return {utf8};
}

}  // namespace

void EventTranslator::translate(const sf::Event& event, std::vector<UserInput>& inputs) {
    switch (event.type) {
        case sf::Event::Closed: inputs.emplace_back(CloseRequest{}); break;
        case sf::Event::GainedFocus:
        case sf::Event::LostFocus:
            held_.clear();
            focused_ = event.type == sf::Event::GainedFocus;
            inputs.emplace_back(FocusChange{focused_});
            break;
        case sf::Event::KeyPressed: press(event.key, inputs); break;
        case sf::Event::KeyReleased: held_.erase(event.key.code); break;
        case sf::Event::TextEntered:
            if (event.text.unicode >= U' ' && event.text.unicode != U'\x7F')
                inputs.emplace_back(typed(event.text.unicode));
            break;
        case sf::Event::MouseMoved: inputs.emplace_back(PointerMove{{event.mouseMove.x, event.mouseMove.y}}); break;
        case sf::Event::MouseButtonPressed:
            if (event.mouseButton.button == sf::Mouse::Left)
                inputs.emplace_back(Click{{event.mouseButton.x, event.mouseButton.y}});
            break;
        case sf::Event::MouseWheelScrolled:
            inputs.emplace_back(KeyPress{event.mouseWheelScroll.delta > 0 ? "WheelUp" : "WheelDown"});
            break;
        case sf::Event::JoystickButtonPressed:  // a gamepad reaches every window, so only the focused one listens
            if (focused_ && event.joystickButton.button < pad_buttons.size()) {
                inputs.emplace_back(KeyPress{std::string{pad_buttons[event.joystickButton.button]}});
            }
            break;
        case sf::Event::JoystickMoved: tilt(event.joystickMove, inputs); break;
        default: break;
    }
}

void EventTranslator::press(const sf::Event::KeyEvent& key, std::vector<UserInput>& inputs) {
    if (key.code == sf::Keyboard::Unknown) return;
    if ((key.control && key.code == sf::Keyboard::V) || (key.shift && key.code == sf::Keyboard::Insert)) {
        inputs.emplace_back(typed(sf::Clipboard::getString()));
        return;
    }
    last_key_ = key.code;
    const bool repeat = !held_.insert(key.code).second;
    inputs.emplace_back(KeyPress{std::string{keyboard_keys[static_cast<std::size_t>(key.code)]}, repeat});
}

void EventTranslator::tilt(const sf::Event::JoystickMoveEvent& move, std::vector<UserInput>& inputs) {
    // Two thresholds, so that a stick that trembles at one of them presses once.
    constexpr float pressed_at = 60;
    constexpr float released_at = 35;
    const bool sideways = move.axis == sf::Joystick::X || move.axis == sf::Joystick::PovX;
    if (!sideways && move.axis != sf::Joystick::Y && move.axis != sf::Joystick::PovY) return;

    int& tilted = tilts_[{move.joystickId, move.axis}];
    const int sign = move.position < 0 ? -1 : 1;
    if (std::abs(move.position) < released_at) tilted = 0;
    if (std::abs(move.position) < pressed_at || std::exchange(tilted, sign) == sign || !focused_) return;
    const Direction onward = sideways ? Direction::right : Direction::down;
    inputs.emplace_back(
        KeyPress{std::string{pad_directions[static_cast<std::size_t>(sign > 0 ? onward : opposite(onward))]}});
}

}  // namespace snake::view
