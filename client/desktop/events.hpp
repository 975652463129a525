// SFML's events as UserInput.
#pragma once

#include <SFML/Window/Event.hpp>
#include <map>
#include <set>

#include "client/view/ui/input.hpp"

namespace snake::view {

class EventTranslator {
public:
    void translate(const sf::Event& event, std::vector<UserInput>& inputs);

    [[nodiscard]] bool last_key_held() const { return held_.contains(last_key_); }

private:
    void press(const sf::Event::KeyEvent& key, std::vector<UserInput>& inputs);
    void tilt(const sf::Event::JoystickMoveEvent& move, std::vector<UserInput>& inputs);

    std::set<sf::Keyboard::Key> held_;
    sf::Keyboard::Key last_key_ = sf::Keyboard::Unknown;
    std::map<std::pair<unsigned, sf::Joystick::Axis>, int> tilts_;  // -1, 0 or 1
    bool focused_ = true;
};

}  // namespace snake::view
