#include "client/web/keys.hpp"

#include "client/profile/key_names.hpp"
#include "shared/base/text.hpp"

namespace snake::web {
namespace {

// The name of the key with that code on a US keyboard.
std::string us_name(const std::string& code) {
    static const std::map<std::string_view, std::string_view> renamed{
        // clang-format off
        {"Backquote", "`"}, {"Minus", "-"}, {"Equal", "="}, {"BracketLeft", "["}, {"BracketRight", "]"},
        {"Backslash", "\\"}, {"Semicolon", ";"}, {"Quote", "'"}, {"Comma", ","}, {"Period", "."}, {"Slash", "/"},
        {"ControlLeft", "LeftControl"}, {"ShiftLeft", "LeftShift"}, {"AltLeft", "LeftAlt"}, {"MetaLeft", "LeftSystem"},
        {"ControlRight", "RightControl"}, {"ShiftRight", "RightShift"}, {"AltRight", "RightAlt"},
        {"MetaRight", "RightSystem"}, {"ContextMenu", "Menu"}, {"NumpadEnter", "Enter"}, {"NumpadAdd", "Num+"},
        {"NumpadSubtract", "Num-"}, {"NumpadMultiply", "Num*"}, {"NumpadDivide", "Num/"},
        // clang-format on
    };
    if (const auto found = renamed.find(code); found != renamed.end()) return std::string{found->second};
    if (code.starts_with("Numpad")) return "Num" + code.substr(std::string_view{"Numpad"}.size());
    for (const std::string_view prefix : {"Key", "Digit", "Arrow"}) {
        if (code.starts_with(prefix)) return code.substr(prefix.size());
    }
    return code;
}

}  // namespace

view::KeyPress Keyboard::press(const std::string& key, const std::string& code, bool repeat) {
    const std::string name = key == "ESCAPE" ? "Escape" : us_name(code);  // some people move it to Caps Lock
    if (!is_character_key(name)) return {.name = is_key_name(name) ? name : "", .repeat = repeat};

    const std::string place = place_name(name.front());
    if (count_characters(key) == 1) labels_[place] = key;
    return {.name = is_character_key(key) ? key : name, .repeat = repeat, .place = place};
}

std::string Keyboard::label_at(const std::string& place) const {
    const auto found = labels_.find(place);
    return found != labels_.end() ? found->second : std::string{place.back()};
}

}  // namespace snake::web
