// The names of keys and gamepad buttons, as the settings file and the screens spell them.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace snake {

// In the order of SFML's key codes.
inline constexpr auto keyboard_keys = std::to_array<std::string_view>({
    // clang-format off
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W",
    "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "Escape", "LeftControl", "LeftShift", "LeftAlt",
    "LeftSystem", "RightControl", "RightShift", "RightAlt", "RightSystem", "Menu", "[", "]", ";", ",", ".", "'", "/",
    "\\", "`", "=", "-", "Space", "Enter", "Backspace", "Tab", "PageUp", "PageDown", "End", "Home", "Insert", "Delete",
    "Num+", "Num-", "Num*", "Num/", "Left", "Right", "Up", "Down", "Num0", "Num1", "Num2", "Num3", "Num4", "Num5",
    "Num6", "Num7", "Num8", "Num9", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "F13",
    "F14", "F15", "Pause",
    // clang-format on
});

inline constexpr auto pad_buttons =
    std::to_array<std::string_view>({"Pad0", "Pad1", "Pad2", "Pad3", "Pad4", "Pad5", "Pad6", "Pad7", "Pad8", "Pad9",
                                     "Pad10", "Pad11", "Pad12", "Pad13", "Pad14", "Pad15"});

// The left stick and the cross, in the order of Direction.
inline constexpr auto pad_directions = std::to_array<std::string_view>({"PadUp", "PadRight", "PadDown", "PadLeft"});

inline bool is_key_name(std::string_view name) {
    const auto among = [&](const auto& names) { return std::ranges::find(names, name) != names.end(); };
    return among(keyboard_keys) || among(pad_buttons) || among(pad_directions);
}

}  // namespace snake
