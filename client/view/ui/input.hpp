// What the player does, in terms that owe nothing to the window library.
#pragma once

#include <variant>

#include "client/profile/settings.hpp"
#include "client/view/paint/geometry.hpp"

namespace snake::view {

// A key, a gamepad's button or direction, or a notch of the wheel, which is named WheelUp or WheelDown.
struct KeyPress {
    std::string name;
    bool repeat = false;               // the key is being held
    std::optional<Control> control{};  // filled in from the player's bindings
};

// Typed or pasted.
struct Typed {
    std::string text;
};

struct PointerMove {
    Point at;
};

struct Click {
    Point at;
};

struct FocusChange {
    bool focused = true;
};

struct CloseRequest {};

using UserInput = std::variant<KeyPress, Typed, PointerMove, Click, FocusChange, CloseRequest>;

// The first four are in the order of Direction.
enum class MenuKey : std::uint8_t { up, right, down, left, accept, back, erase, none };

// The arrows, Enter, Escape and their like on a gamepad work in menus whatever the bindings are.
MenuKey menu_key_of(const KeyPress& key);

// As in "full screen".
std::string label_of(Control control);

// True for a key that a text field takes as text, and that must then not act as a control.
bool types_text(const KeyPress& key);

// These edit a line of at most `limit` characters.
void append_text(std::string& line, std::string_view text, std::size_t limit);
void erase_character(std::string& line);

}  // namespace snake::view
