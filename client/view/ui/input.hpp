// The player's input, in the same terms for the window and the page.
#pragma once

#include <variant>

#include "client/profile/settings.hpp"
#include "client/view/device/controller.hpp"
#include "client/view/paint/geometry.hpp"

namespace snake::view {

// A key, a gamepad's button, or a notch of the wheel, which is named WheelUp or WheelDown. See key_names.hpp.
struct KeyPress {
    std::string name;                  // by what it types; if that is not ASCII, by what it types on a US keyboard
    bool repeat = false;               // the key is being held
    std::string place{};               // as "KeyW", for a key that types a character
    std::string number{};              // as "Pad7", for a button whose device tells its number
    std::optional<Control> control{};  // filled in from the player's bindings
    int pad = 0;                       // tells one gamepad from another, for as long as it is plugged in

    // All that it may be bound by. The default bindings come last, so that the player's own choices win.
    [[nodiscard]] std::array<std::string, 3> names() const { return {number, name, place}; }
};

// Typed or pasted.
struct Typed {
    std::string text;
};

struct PointerMove {
    Point at;
    bool held = false;  // its main button
};

struct Click {
    Point at;
};

struct Touch {
    enum class Phase : std::uint8_t { down, move, up, cancel };

    Phase phase = Phase::down;
    int finger = 0;
    Point at;
};

struct FocusChange {
    bool focused = true;
};

// The tab or window has gone out of sight, or come back.
struct VisibilityChange {
    bool hidden = false;
};

struct CloseRequest {};

using UserInput = std::variant<KeyPress, Typed, PointerMove, Click, Touch, FocusChange, VisibilityChange, CloseRequest>;

// The first four are in the order of Direction.
enum class MenuKey : std::uint8_t { up, right, down, left, accept, back, erase, none };

// The arrows, Enter, Escape and their like on a gamepad work in menus whatever the bindings are.
MenuKey menu_key_of(const KeyPress& key);

// As in "full screen".
std::string label_of(Control control);

// True for a key that a text field takes as text, and that must then not act as a control.
bool types_text(const KeyPress& key);

inline bool from_pad(const KeyPress& key) { return key.name.starts_with("Pad"); }

// None for a key that belongs to no key set and no pad.
std::optional<Controller> controller_of(const KeyPress& key);

// What a key of that controller steers, if anything.
std::optional<Direction> steering_of(const Controller& controller, const KeyPress& key);

// These edit a line of at most `limit` characters. The first is false if it had to cut the text.
bool append_text(std::string& line, std::string_view text, std::size_t limit);
void erase_character(std::string& line);

}  // namespace snake::view
