// The browser's keyboard events in the game's terms.
#pragma once

#include <map>

#include "client/view/ui/input.hpp"

namespace snake::web {

class Keyboard {
public:
    // Takes a KeyboardEvent's `key`, in capitals, and its `code`. The name is empty for a key that the game lacks.
    view::KeyPress press(const std::string& key, const std::string& code, bool repeat);

    // A page without TLS may not ask for the layout, so a key has its US label until it has been pressed.
    [[nodiscard]] std::string label_at(const std::string& place) const;

private:
    std::map<std::string, std::string> labels_;  // by place
};

}  // namespace snake::web
