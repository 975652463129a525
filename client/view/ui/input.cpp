#include "client/view/ui/input.hpp"

#include <map>

#include "client/view/words/sentence.hpp"
#include "shared/base/text.hpp"

namespace snake::view {

std::optional<Controller> controller_of(const KeyPress& key) {
    if (from_pad(key)) return PadId{key.pad};
    return key_set_with(key.place.empty() ? key.name : key.place);
}

std::optional<Direction> steering_of(const Controller& controller, const KeyPress& key) {
    const auto* keys = std::get_if<KeySet>(&controller);
    if (keys == nullptr) return key.control ? direction_of(*key.control) : std::nullopt;
    return static_cast<Direction>(std::ranges::find(*keys, key.place.empty() ? key.name : key.place) - keys->begin());
}

MenuKey menu_key_of(const KeyPress& key) {
    static const std::map<std::string_view, MenuKey> fixed{
        {"Up", MenuKey::up},        {"PadUp", MenuKey::up},        {"WheelUp", MenuKey::up},
        {"Down", MenuKey::down},    {"PadDown", MenuKey::down},    {"WheelDown", MenuKey::down},
        {"Tab", MenuKey::down},     {"Left", MenuKey::left},       {"PadLeft", MenuKey::left},
        {"Right", MenuKey::right},  {"PadRight", MenuKey::right},  {"Enter", MenuKey::accept},
        {"Space", MenuKey::accept}, {"PadA", MenuKey::accept},     {"Escape", MenuKey::back},
        {"PadB", MenuKey::back},    {"Backspace", MenuKey::erase}, {"PadX", MenuKey::erase},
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
    return tr_name("control", label);
}

bool types_text(const KeyPress& key) {
    return key.name.size() == 1 || !key.place.empty() || key.name == "Space" || key.name.starts_with("Num");
}

bool append_text(std::string& line, std::string_view text, std::size_t limit) {
    // Cleaning drops a final space or joiner, which a line that is still being typed needs.
    const std::string longer = clean_text(line + std::string{text}, limit + 1);
    line = clean_text(line + std::string{text}, limit);
    if (line.empty() || count_characters(line) == limit) return line == longer;
    for (const std::string_view link : {" ", "\u200C", "\u200D"}) {
        if (text.ends_with(link) && !line.ends_with(link)) line += link;
    }
    return line == longer;
}

void erase_character(std::string& line) {
    if (!line.empty()) line.resize(line.size() - split_characters(line).back().size());
}

}  // namespace snake::view
