// The names of keys and gamepad buttons, as the settings file spells them.
//
// A key can be named in two ways. "W" is whichever key types a W. "KeyW" is the key in the place where a US keyboard
// has its W, whatever it types. Likewise "PadStart" is a button of the standard layout, and "Pad7" is the one that
// the device happens to number 7.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace snake {

// The keys that type a character, by their labels on a US keyboard.
inline constexpr std::string_view character_keys = R"(`1234567890-=QWERTYUIOP[]\ASDFGHJKL;'ZXCVBNM,./)";

inline constexpr auto named_keys = std::to_array<std::string_view>({
    // clang-format off
    "Escape", "LeftControl", "LeftShift", "LeftAlt", "LeftSystem", "RightControl", "RightShift", "RightAlt",
    "RightSystem", "Menu", "Space", "Enter", "Backspace", "Tab", "PageUp", "PageDown", "End", "Home", "Insert",
    "Delete", "Num+", "Num-", "Num*", "Num/", "Left", "Right", "Up", "Down", "Num0", "Num1", "Num2", "Num3", "Num4",
    "Num5", "Num6", "Num7", "Num8", "Num9", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "F13", "F14", "F15", "Pause",
    // clang-format on
});

// In the order of the W3C's standard gamepad. The left stick presses the last four too.
inline constexpr auto pad_buttons =
    std::to_array<std::string_view>({"PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadLT", "PadRT", "PadBack",
                                     "PadStart", "PadL3", "PadR3", "PadUp", "PadDown", "PadLeft", "PadRight"});

inline std::string place_name(char us_label) { return std::string{"Key"} + us_label; }
inline std::string numbered_button(int number) { return "Pad" + std::to_string(number); }

constexpr bool is_character_key(std::string_view name) {
    return name.size() == 1 && character_keys.find(name) != std::string_view::npos;
}

constexpr bool is_place_name(std::string_view name) {
    return name.starts_with("Key") && is_character_key(name.substr(3));
}

inline bool is_key_name(std::string_view name) {
    constexpr int numbered_buttons = 16;
    for (int number = 0; number < numbered_buttons; ++number) {
        if (name == numbered_button(number)) return true;
    }
    const auto among = [&](const auto& names) { return std::ranges::find(names, name) != names.end(); };
    return is_character_key(name) || is_place_name(name) || among(named_keys) || among(pad_buttons);
}

}  // namespace snake
