#include "client/desktop/windows/keys.hpp"

#include <map>

#include "client/desktop/native.hpp"
#include "client/profile/key_names.hpp"
#include "shared/platform/windows/win32.hpp"

namespace snake::view {
namespace {

// The US label of each scan code, which numbers the places row by row.
constexpr std::string_view us_labels = R"(  1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \ZXCVBNM,./)";

// The keypad's, from scan code 0x47. Their virtual keys change with Num Lock.
constexpr unsigned first_on_keypad = 0x47;
constexpr std::string_view keypad_labels = "789-456+1230";

// What the key types with no modifier held, in capitals. Empty if it types nothing.
std::string character_of(unsigned virtual_key, unsigned scan_code) {
    constexpr UINT leave_dead_keys_pending = 4;
    const std::array<BYTE, 256> nothing_held{};
    std::array<wchar_t, 8> typed{};
    if (::ToUnicode(virtual_key, scan_code, nothing_held.data(), typed.data(), typed.size(), leave_dead_keys_pending) ==
            0 ||
        typed[0] <= L' ') {
        return "";
    }
    ::CharUpperBuffW(typed.data(), 1);
    return to_utf8({typed.data(), 1});
}

std::string name_of_key(unsigned virtual_key, unsigned scan_code, bool extended) {
    constexpr unsigned right_shift = 0x36;
    static const std::map<unsigned, std::string_view> names{
        // clang-format off
        {VK_ESCAPE, "Escape"}, {VK_LWIN, "LeftSystem"}, {VK_RWIN, "RightSystem"}, {VK_APPS, "Menu"}, {VK_SPACE, "Space"},
        {VK_RETURN, "Enter"}, {VK_BACK, "Backspace"}, {VK_TAB, "Tab"}, {VK_PRIOR, "PageUp"}, {VK_NEXT, "PageDown"},
        {VK_END, "End"}, {VK_HOME, "Home"}, {VK_INSERT, "Insert"}, {VK_DELETE, "Delete"}, {VK_MULTIPLY, "Num*"},
        {VK_DIVIDE, "Num/"}, {VK_LEFT, "Left"}, {VK_RIGHT, "Right"}, {VK_UP, "Up"}, {VK_DOWN, "Down"}, {VK_PAUSE, "Pause"},
        // clang-format on
    };
    if (!extended && scan_code - first_on_keypad < keypad_labels.size())
        return std::string{"Num"} + keypad_labels[scan_code - first_on_keypad];
    if (virtual_key == VK_SHIFT) return scan_code == right_shift ? "RightShift" : "LeftShift";
    if (virtual_key == VK_CONTROL) return extended ? "RightControl" : "LeftControl";
    if (virtual_key == VK_MENU) return extended ? "RightAlt" : "LeftAlt";
    if (virtual_key >= VK_F1 && virtual_key <= VK_F15) return "F" + std::to_string(virtual_key - VK_F1 + 1);
    if (const auto found = names.find(virtual_key); found != names.end()) return std::string{found->second};
    const std::string character = character_of(virtual_key, scan_code);
    return is_character_key(character) ? character : "";
}

}  // namespace

KeyPress key_press_of(unsigned virtual_key, std::uint32_t details) {
    const unsigned flags = HIWORD(details);
    const unsigned scan_code = LOBYTE(flags);
    const bool extended = (flags & KF_EXTENDED) != 0;
    KeyPress key{name_of_key(virtual_key, scan_code, extended), (flags & KF_REPEAT) != 0};
    if (!extended && scan_code < us_labels.size() && us_labels[scan_code] != ' ') {
        key.place = place_name(us_labels[scan_code]);
        if (key.name.empty()) key.name = us_labels.substr(scan_code, 1);
    }
    const auto held = [](int modifier) { return ::GetKeyState(modifier) < 0; };
    const bool pastes = (held(VK_CONTROL) && !held(VK_MENU) && key.name == "V") ||  // AltGr holds both
                        (held(VK_SHIFT) && key.name == "Insert");
    return pastes ? KeyPress{"Paste", key.repeat} : key;
}

std::string key_label(const std::string& place) {
    const auto scan_code = static_cast<unsigned>(us_labels.find(place.back()));
    const std::string label = character_of(::MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK), scan_code);
    return label.empty() ? std::string{place.back()} : label;
}

}  // namespace snake::view
