#include "client/view/ui/input.hpp"

#include <map>

namespace snake::view {

MenuKey menu_key_of(const KeyPress& key) {
    static const std::map<std::string_view, MenuKey> fixed{
        {"Up", MenuKey::up},        {"PadUp", MenuKey::up},        {"WheelUp", MenuKey::up},
        {"Down", MenuKey::down},    {"PadDown", MenuKey::down},    {"WheelDown", MenuKey::down},
        {"Tab", MenuKey::down},     {"Left", MenuKey::left},       {"PadLeft", MenuKey::left},
        {"Right", MenuKey::right},  {"PadRight", MenuKey::right},  {"Enter", MenuKey::accept},
        {"Space", MenuKey::accept}, {"Pad0", MenuKey::accept},     {"Escape", MenuKey::back},
        {"Pad1", MenuKey::back},    {"Backspace", MenuKey::erase}, {"Pad2", MenuKey::erase},
    };
    if (const auto found = fixed.find(key.name); found != fixed.end()) {
        const bool decides = found->second == MenuKey::accept || found->second == MenuKey::back;
        return decides && key.repeat ? MenuKey::none : found->second;
    }
    if (key.control == Control::menu && !key.repeat) return MenuKey::back;
    return key.control && direction_of(*key.control) ? static_cast<MenuKey>(*key.control) : MenuKey::none;
}

std::string label_of(Control control) {
    std::string label{name_of(control)};
    std::ranges::replace(label, '_', ' ');
    return label;
}

bool types_text(const KeyPress& key) {
    return key.name.size() == 1 || key.name == "Space" || key.name.starts_with("Num");
}

void append_text(std::string& line, std::string_view text, std::size_t limit) {
    // Cleaning drops a final space, which a line that is still being typed needs.
    const bool open_word = text.ends_with(' ');
    line = clean_text(line + std::string{text}, limit);
    if (open_word && !line.empty() && count_characters(line) < limit) line += ' ';
}

void erase_character(std::string& line) {
    const std::size_t before = count_characters(line);
    const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    for (bool whole = false; !line.empty() && (!whole || count_characters(line) == before); line.pop_back()) {
        whole = !continues(line.back());
    }
}

}  // namespace snake::view
