#include "client/profile/settings.hpp"

#include <set>
#include <utility>

#include "client/profile/key_names.hpp"
#include "client/profile/toml_file.hpp"
#include "shared/platform/network.hpp"

namespace snake {
namespace {

constexpr int settings_format = 4;

constexpr auto name_of_wish = [](std::optional<ColourId> wish) { return name_of(wish); };

struct NotedSetting {
    Setting setting;
    std::string note{};  // for whoever edits the file
};

Setting keys_setting(Control control, Bindings& bindings, const std::shared_ptr<std::set<std::string>>& written) {
    const auto set = [control, &bindings, written](const SettingValue& value) {
        if (!value.list || value.list->size() > Bindings::most_keys) return false;
        for (const std::string& key : std::vector{bindings.keys(control)}) bindings.unbind(key);
        for (const std::string& key : *value.list) {
            if (!is_key_name(key))
                throw std::runtime_error{quote(key) + R"( is none of the key names, such as "KeyW")"};
            if (!written->insert(key).second) throw std::runtime_error{quote(key) + " is bound twice"};
            bindings.bind(key, control);
        }
        return true;
    };
    return {fmt::format("controls.{}", name_of(control)),
            fmt::format(R"(a list of at most {} key names, such as ["Up", "KeyW", "PadA"])", Bindings::most_keys), set,
            [control, &bindings] { return SettingValue{.list = bindings.keys(control)}; }};
}

// The game need not have the language, since a later version may have written it.
std::optional<std::string> language_tag(const std::string& text) {
    const std::size_t letters = std::min(text.find_first_of("-_"), text.size());
    const bool plain =
        std::ranges::all_of(text, [](unsigned char one) { return one == '-' || one == '_' || std::isalnum(one) != 0; });
    return text == "auto" || (plain && letters >= 2 && letters <= 3) ? std::optional{text} : std::nullopt;
}

// In the order of the file.
std::vector<NotedSetting> settings_of(ClientSettings& own) {
    constexpr std::size_t longest = max_name_characters;
    const auto ip_text = [](Ip ip) { return to_string(ip); };
    std::vector<NotedSetting> all{
        {line_setting("player.name", own.name, 0, longest), "What the others see. While it is empty, the game asks."},
        {text_setting("player.language", R"("auto" or a tag such as "es" or "pt-BR")", own.language, language_tag,
                      std::identity{}),
         "Auto is the system's."},
        {line_setting("player.second_name", own.companion_names[0], 1, longest), "Of a second player at this screen."},
        {line_setting("player.third_name", own.companion_names[1], 1, longest), "Of a third."},
        {line_setting("player.fourth_name", own.companion_names[2], 1, longest), "Of a fourth."},
        {choice("player.colour", own.colours[0], all_colour_wishes, name_of_wish), "Of your snake."},
        {choice("player.second_colour", own.colours[1], all_colour_wishes, name_of_wish), "Of the second player's."},
        {choice("player.third_colour", own.colours[2], all_colour_wishes, name_of_wish), "Of the third's."},
        {choice("player.fourth_colour", own.colours[3], all_colour_wishes, name_of_wish), "Of the fourth's."},
        {choice("player.guard", own.guards[0], all_guard_levels), "Turns you from a crash. Auto does only in a party."},
        {choice("player.second_guard", own.guards[1], all_guard_levels), "The second player's."},
        {choice("player.third_guard", own.guards[2], all_guard_levels), "The third's."},
        {choice("player.fourth_guard", own.guards[3], all_guard_levels), "The fourth's."},
        {flag_setting("player.two_buttons", own.two_buttons), "Left and right turn your snake to its left and right."},
        {whole("sound.volume", own.volume, {0, 100}), "In percent."},
        {flag_setting("sound.muted", own.muted), "Silence, whatever the volume."},
        {choice("picture.theme", own.theme, all_themes), "Auto is LCD, and night on a big screen."},
        {choice("picture.glitches", own.glitches, all_glitch_strengths), "Off has no flicker and keeps one palette."},
        {whole("picture.scale", own.scale, {0, largest_scale}), "Pixels to a dot of the board; 0 fits the window."},
        {whole("picture.frame_rate", own.frame_rate, {30, 360}), "The most frames a second."},
        {flag_setting("picture.full_screen", own.full_screen), "Fill the screen."},
        {whole("picture.window_width", own.window_width, {0, largest_window_side}),
         "As last resized; 0 suits the screen."},
        {whole("picture.window_height", own.window_height, {0, largest_window_side}), "Likewise."},
        {flag_setting("picture.touch_pad", own.touch_pad), "Show arrows to click or touch."},
        {choice("solo.mode", own.mode, all_modes), "For solo play and hosting."},
        {choice("solo.bots", own.bots, all_strengths), "How well the bots play."},
        {line_setting("network.search_address", own.search_address, 1, max_address_characters),
         "Where a search of the LAN asks: HOST or HOST:PORT."},
        {text_setting("network.host_ip", "an IPv4 address in quotes", own.host_ip, parse_ip, ip_text),
         "Where a hosted game listens; 0.0.0.0 is every interface."},
        {whole("network.host_port", own.host_port, {0, 65'535}), "Its port; 0 picks a free one."}};
    const auto written_keys = std::make_shared<std::set<std::string>>();
    for (const Control control : all_controls) all.push_back({keys_setting(control, own.bindings, written_keys)});
    return all;
}

void assign(std::span<const NotedSetting> all, const std::string& key, const toml::node& node) {
    const auto found = std::ranges::find(all, key, [](const NotedSetting& one) { return one.setting.key; });
    if (found == all.end()) reject_at(node.source(), "there is no setting " + quote(key));
    try {
        if (found->setting.set(value_of(node))) return;
    } catch (const std::runtime_error& error) {
        reject_at(node.source(), key + ": " + error.what());
    }
    reject_at(node.source(), key + " must be " + found->setting.allowed);
}

// Format 1 named keys only by what they type, numbered a gamepad's buttons, and called every new player "player".
// What is still at those defaults takes today's. What the player chose stays, and means what it did.
void migrate_from_format_1(ClientSettings& settings) {
    const std::vector<std::pair<Control, std::vector<std::string>>> old_defaults{
        {Control::up, {"Up", "W", "PadUp"}},       {Control::right, {"Right", "D", "PadRight"}},
        {Control::down, {"Down", "S", "PadDown"}}, {Control::left, {"Left", "A", "PadLeft"}},
        {Control::menu, {"Escape", "Pad7"}},       {Control::pause, {"P", "Pad6"}}};
    const Bindings defaults;
    for (const auto& [control, keys] : old_defaults) {
        if (!std::ranges::is_permutation(settings.bindings.keys(control), keys)) continue;
        for (const std::string& key : keys) settings.bindings.unbind(key);
        for (const std::string& key : defaults.keys(control)) settings.bindings.bind(key, control);
    }
    if (settings.name == "player") settings.name.clear();
}

}  // namespace

std::optional<Control> Bindings::control_of(std::string_view key) const {
    for (const Control control : all_controls) {
        if (std::ranges::find(keys(control), key) != keys(control).end()) return control;
    }
    return std::nullopt;
}

void Bindings::bind(const std::string& key, Control control) {
    unbind(key);
    std::vector<std::string>& bound = keys_[static_cast<std::size_t>(control)];
    if (bound.size() == most_keys) bound.erase(bound.begin());
    bound.push_back(key);
}

void Bindings::unbind(const std::string& key) {
    for (std::vector<std::string>& bound : keys_) std::erase(bound, key);
}

ClientSettings read_settings(const std::filesystem::path& file) {
    ClientSettings settings;
    const ProfileFile content = read_profile_file(file, settings_format);
    const std::vector<NotedSetting> all = settings_of(settings);
    for (const auto& [name, section] : content.table) {
        const std::string prefix = std::string{name.str()} + ".";
        const auto is_in_it = [&](const NotedSetting& one) { return one.setting.key.starts_with(prefix); };
        if (!section.is_table() || std::ranges::none_of(all, is_in_it))
            reject_at(section.source(), "there is no section " + quote(name.str()));
        for (const auto& [key, node] : *section.as_table()) assign(all, prefix + std::string{key.str()}, node);
    }
    if (content.format == 1) migrate_from_format_1(settings);
    return settings;
}

std::string to_toml(const ClientSettings& settings) {
    std::string text =
        fmt::format("# Glitch Snake's settings. The game writes this file anew whenever one is changed.\nformat = {}\n",
                    settings_format);
    ClientSettings copy = settings;
    std::string section;
    for (const auto& [setting, note] : settings_of(copy)) {
        const std::size_t dot = setting.key.find('.');
        if (std::exchange(section, setting.key.substr(0, dot)) != setting.key.substr(0, dot))
            text += "\n[" + section + "]\n";
        if (!note.empty()) text += fmt::format("# {} It is {}.\n", note, setting.allowed);
        text += fmt::format("{} = {}\n", setting.key.substr(dot + 1), to_toml(setting.get()));
    }
    return text;
}

}  // namespace snake
