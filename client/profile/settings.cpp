#include "client/profile/settings.hpp"

#include <set>

#include "client/profile/key_names.hpp"
#include "client/profile/toml_file.hpp"
#include "shared/platform/network.hpp"

namespace snake {
namespace {

constexpr int settings_format = 3;

// The one description of the file, for both reading and writing.
void describe_settings(auto& settings, auto& file) {
    file.section("player");
    file.text("name", settings.name, 0, max_name_characters, "What the others see. While it is empty, the game asks.");
    file.text("second_name", settings.companion_names[0], 1, max_name_characters, "Of a second player at this screen.");
    file.text("third_name", settings.companion_names[1], 1, max_name_characters, "Of a third.");
    file.text("fourth_name", settings.companion_names[2], 1, max_name_characters, "Of a fourth.");
    file.choice("colour", settings.colours[0], all_colour_wishes, "Of your snake.");
    file.choice("second_colour", settings.colours[1], all_colour_wishes, "Of the second player's.");
    file.choice("third_colour", settings.colours[2], all_colour_wishes, "Of the third's.");
    file.choice("fourth_colour", settings.colours[3], all_colour_wishes, "Of the fourth's.");
    file.section("sound");
    file.number("volume", settings.volume, 0, 100, "In percent.");
    file.flag("muted", settings.muted, "Silence, whatever the volume.");
    file.section("picture");
    file.choice("theme", settings.theme, all_themes, "Auto is LCD, and night on a big screen.");
    file.choice("glitches", settings.glitches, all_glitch_strengths, "Off has no flicker and keeps one palette.");
    file.number("scale", settings.scale, 0, largest_scale, "Pixels to a dot of the board; 0 fits the window.");
    file.number("frame_rate", settings.frame_rate, 30, 360, "The most frames a second.");
    file.flag("full_screen", settings.full_screen, "Fill the screen.");
    file.number("window_width", settings.window_width, 0, largest_window_side, "As last resized; 0 suits the screen.");
    file.number("window_height", settings.window_height, 0, largest_window_side, "Likewise.");
    file.flag("touch_pad", settings.touch_pad, "Show arrows to click or touch.");
    file.section("solo");
    file.choice("mode", settings.mode, all_modes, "For solo play and hosting.");
    file.choice("bots", settings.bots, all_strengths, "How well the bots play.");
    file.section("network");
    file.text("search_address", settings.search_address, 1, max_address_characters,
              "Where a search of the LAN asks: HOST or HOST:PORT.");
    file.ip("host_ip", settings.host_ip, "Where a hosted game listens; 0.0.0.0 is every interface.");
    file.number("host_port", settings.host_port, 0, 65'535, "Its port; 0 picks a free one.");
    file.section("controls");
    for (const Control control : all_controls) file.keys(control, settings.bindings);
}

std::string quoted_list(const auto& items, auto&& spell) {
    std::string list;
    for (const auto& item : items) list += (list.empty() ? "" : ", ") + toml_string(std::string{spell(item)});
    return list;
}

std::string choices_in(const auto& options) {
    return "one of " + quoted_list(options, [](auto option) { return name_of(option); });
}

std::string range_of(int low, int high) { return "from " + std::to_string(low) + " to " + std::to_string(high); }

class SettingsWriter {
public:
    void section(const std::string& name) { out_ += "\n[" + name + "]\n"; }
    void text(const char* key, const std::string& value, std::size_t /*least*/, std::size_t /*limit*/,
              const std::string& note) {
        entry(key, toml_string(value), note);
    }
    void number(const char* key, int value, int low, int high, const std::string& note) {
        entry(key, std::to_string(value), note + " A number " + range_of(low, high) + ".");
    }
    void flag(const char* key, bool value, const std::string& note) { entry(key, value ? "true" : "false", note); }
    void ip(const char* key, Ip value, const std::string& note) { entry(key, toml_string(to_string(value)), note); }
    void choice(const char* key, auto value, const auto& options, const std::string& note) {
        entry(key, toml_string(std::string{name_of(value)}), note + " It is " + choices_in(options) + ".");
    }
    void keys(Control control, const Bindings& bindings) {
        out_ += std::string{name_of(control)} + " = [" + quoted_list(bindings.keys(control), std::identity{}) + "]\n";
    }

    [[nodiscard]] const std::string& result() const { return out_; }

private:
    void entry(const char* key, const std::string& value, const std::string& note) {
        out_ += "# " + note + "\n" + key + " = " + value + "\n";
    }

    std::string out_ = "# Glitch Snake's settings. The game writes this file anew whenever one is changed.\nformat = " +
                       std::to_string(settings_format) + "\n";
};

class SettingsReader {
public:
    explicit SettingsReader(toml::table table) : table_{std::move(table)} {}

    void section(const std::string& name) {
        section_ = name;
        sections_.insert(name);
    }
    void text(const char* key, std::string& value, std::size_t least, std::size_t limit, const char* /*note*/) {
        const std::string allowed = "text of " + std::to_string(least) + " to " + std::to_string(limit) + " characters";
        read<std::string>(key, allowed, [&](const std::string& given) {
            value = clean_text(given, limit + 1);
            return value.size() >= least && count_characters(value) <= limit;
        });
    }
    void number(const char* key, int& value, int low, int high, const char* /*note*/) {
        read<std::int64_t>(key, "a whole number " + range_of(low, high), [&](std::int64_t given) {
            value = static_cast<int>(given);
            return given >= low && given <= high;
        });
    }
    void flag(const char* key, bool& value, const char* /*note*/) {
        read<bool>(key, "true or false", [&](bool given) {
            value = given;
            return true;
        });
    }
    void ip(const char* key, Ip& value, const char* /*note*/) {
        read<std::string>(key, "an IPv4 address in quotes", [&](const std::string& given) {
            value = parse_ip(given).value_or(value);
            return parse_ip(given).has_value();
        });
    }
    void choice(const char* key, auto& value, const auto& options, const char* /*note*/) {
        read<std::string>(key, choices_in(options), [&](const std::string& given) {
            const auto found =
                std::ranges::find(options, fold_text(given), [](auto option) { return name_of(option); });
            if (found != options.end()) value = *found;
            return found != options.end();
        });
    }
    void keys(Control control, Bindings& bindings) {
        const toml::node* node = find(name_of(control));
        if (node == nullptr) return;
        const std::string problem = path_ + " must be a list of at most " + std::to_string(Bindings::most_keys) +
                                    R"( key names, such as ["Up", "KeyW", "PadA"])";
        const toml::array* list = node->as_array();
        if (list == nullptr || list->size() > Bindings::most_keys) reject_at(node->source(), problem);
        for (const std::string& key : std::vector{bindings.keys(control)}) bindings.unbind(key);
        for (const toml::node& item : *list) {
            const std::string key = item.value_or(std::string{});
            if (!is_key_name(key)) reject_at(item.source(), problem + "; " + quote(key) + " is none");
            if (!bound_.insert(key).second) reject_at(item.source(), quote(key) + " is bound twice");
            bindings.bind(key, control);
        }
    }

    void reject_unknown() const {
        for (const auto& [name, section] : table_) {
            const std::string prefix{name.str()};
            if (!section.is_table() || !sections_.contains(prefix)) {
                reject_at(section.source(), "there is no section " + quote(prefix));
            }
            for (const auto& [key, node] : *section.as_table()) {
                const std::string path = prefix + "." + std::string{key.str()};
                if (!known_.contains(path)) reject_at(node.source(), "there is no setting " + quote(path));
            }
        }
    }

private:
    const toml::node* find(std::string_view key) {
        path_ = section_ + "." + std::string{key};
        known_.insert(path_);
        return table_[section_][key].node();
    }

    template <class T>
    void read(const char* key, const std::string& allowed, auto&& take) {
        const toml::node* node = find(key);
        if (node == nullptr) return;
        const std::optional<T> given = node->value_exact<T>();
        if (!given || !take(*given)) reject_at(node->source(), path_ + " must be " + allowed);
    }

    toml::table table_;
    std::string section_;
    std::string path_;
    std::set<std::string> sections_;
    std::set<std::string> known_;
    std::set<std::string> bound_;
};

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
    ProfileFile content = read_profile_file(file, settings_format);
    SettingsReader reader{std::move(content.table)};
    describe_settings(settings, reader);
    reader.reject_unknown();
    if (content.format == 1) migrate_from_format_1(settings);
    return settings;
}

std::string to_toml(const ClientSettings& settings) {
    SettingsWriter writer;
    describe_settings(settings, writer);
    return writer.result();
}

}  // namespace snake
