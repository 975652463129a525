#include <utf8proc.h>
#include <xkbcommon/xkbcommon.h>

#include <cstring>
#include <map>

#include "client/desktop/linux/x11.hpp"
#include "client/profile/key_names.hpp"

#include <X11/XKBlib.h>
#include <X11/keysym.h>

#undef KeyPress  // Xlib's macro has the name of our type

namespace snake::view {
namespace {

// XKB's name for a place, by its label on a US keyboard: the row from A at the bottom, and the number in the row.
std::map<std::string, char> us_labels_by_xkb_name() {
    std::map<std::string, char> labels{{"TLDE", '`'}, {"BKSL", '\\'}};
    const std::map<std::string, std::string_view> rows{
        {"AE", "1234567890-="}, {"AD", "QWERTYUIOP[]"}, {"AC", "ASDFGHJKL;'"}, {"AB", "ZXCVBNM,./"}};
    for (const auto& [row, keys] : rows) {
        for (std::size_t index = 0; index < keys.size(); ++index) {
            labels[row + (index < 9 ? "0" : "") + std::to_string(index + 1)] = keys[index];
        }
    }
    return labels;
}

// The US label of each key code that has one. It depends on the kind of X server, not on the layout.
const std::map<unsigned, char>& us_labels() {
    static const std::map<unsigned, char> by_code = [] {
        const std::map<std::string, char> by_name = us_labels_by_xkb_name();
        std::map<unsigned, char> labels;
        XkbDescPtr keyboard = XkbGetMap(x11_display(), 0, XkbUseCoreKbd);
        if (keyboard == nullptr || XkbGetNames(x11_display(), XkbKeyNamesMask, keyboard) != Success) return labels;
        for (unsigned code = keyboard->min_key_code; code <= keyboard->max_key_code; ++code) {
            const char* name = keyboard->names->keys[code].name;
            const auto found = by_name.find({name, ::strnlen(name, XkbKeyNameLength)});
            if (found != by_name.end()) labels[code] = found->second;
        }
        XkbFreeKeyboard(keyboard, 0, True);
        return labels;
    }();
    return by_code;
}

// What the key gives with no modifier held.
KeySym plain_symbol(unsigned key_code, unsigned group) {
    unsigned used = 0;
    KeySym symbol = NoSymbol;
    XkbLookupKeySym(x11_display(), static_cast<KeyCode>(key_code), XkbBuildCoreState(0U, group), &used, &symbol);
    return symbol;
}

// In capitals. Empty for a key that types nothing.
std::string character_of(KeySym symbol) {
    const auto code = static_cast<utf8proc_int32_t>(xkb_keysym_to_utf32(static_cast<xkb_keysym_t>(symbol)));
    if (code <= ' ') return "";
    std::array<utf8proc_uint8_t, 4> bytes{};
    return {bytes.begin(), bytes.begin() + utf8proc_encode_char(utf8proc_toupper(code), bytes.data())};
}

std::string name_of_symbol(KeySym symbol) {
    static const std::map<KeySym, std::string_view> names{
        // clang-format off
        {XK_Escape, "Escape"}, {XK_Control_L, "LeftControl"}, {XK_Shift_L, "LeftShift"}, {XK_Alt_L, "LeftAlt"},
        {XK_Super_L, "LeftSystem"}, {XK_Control_R, "RightControl"}, {XK_Shift_R, "RightShift"}, {XK_Alt_R, "RightAlt"},
        {XK_Super_R, "RightSystem"}, {XK_Menu, "Menu"}, {XK_space, "Space"}, {XK_Return, "Enter"},
        {XK_KP_Enter, "Enter"}, {XK_BackSpace, "Backspace"}, {XK_Tab, "Tab"}, {XK_Prior, "PageUp"},
        {XK_Next, "PageDown"}, {XK_End, "End"}, {XK_Home, "Home"}, {XK_Insert, "Insert"}, {XK_Delete, "Delete"},
        {XK_KP_Add, "Num+"}, {XK_KP_Subtract, "Num-"}, {XK_KP_Multiply, "Num*"}, {XK_KP_Divide, "Num/"},
        {XK_Left, "Left"}, {XK_Right, "Right"}, {XK_Up, "Up"}, {XK_Down, "Down"}, {XK_KP_Insert, "Num0"},
        {XK_KP_End, "Num1"}, {XK_KP_Down, "Num2"}, {XK_KP_Page_Down, "Num3"}, {XK_KP_Left, "Num4"},
        {XK_KP_Begin, "Num5"}, {XK_KP_Right, "Num6"}, {XK_KP_Home, "Num7"}, {XK_KP_Up, "Num8"},
        {XK_KP_Page_Up, "Num9"}, {XK_Pause, "Pause"},
        // clang-format on
    };
    if (symbol >= XK_F1 && symbol <= XK_F15) return "F" + std::to_string(symbol - XK_F1 + 1);
    if (const auto found = names.find(symbol); found != names.end()) return std::string{found->second};
    const std::string character = character_of(symbol);
    return is_character_key(character) ? character : "";
}

}  // namespace

KeyPress key_press_of(unsigned key_code, unsigned state) {
    KeyPress key{name_of_symbol(plain_symbol(key_code, XkbGroupForCoreState(state)))};
    if (const auto found = us_labels().find(key_code); found != us_labels().end()) {
        key.place = place_name(found->second);
        if (key.name.empty()) key.name = std::string{found->second};
    }
    const bool pastes =
        ((state & ControlMask) != 0 && key.name == "V") || ((state & ShiftMask) != 0 && key.name == "Insert");
    return pastes ? KeyPress{"Paste"} : key;
}

std::string key_label(const std::string& place) {
    XkbStateRec state{};
    XkbGetState(x11_display(), XkbUseCoreKbd, &state);
    for (const auto& [code, us_label] : us_labels()) {
        const std::string label = us_label == place.back() ? character_of(plain_symbol(code, state.group)) : "";
        if (!label.empty()) return label;
    }
    return {place.back()};
}

}  // namespace snake::view
