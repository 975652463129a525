// A player's settings, and their file. config/client.toml is the default settings as `to_toml` writes them.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shared/game/bot.hpp"
#include "shared/game/setup.hpp"
#include "shared/net/address.hpp"
#include "shared/protocol/join.hpp"

namespace snake {

enum class GlitchStrength : std::uint8_t { off, mild, full };
inline constexpr std::array all_glitch_strengths{GlitchStrength::off, GlitchStrength::mild, GlitchStrength::full};

constexpr std::string_view name_of(GlitchStrength strength) {
    return std::array{"off", "mild", "full"}[static_cast<unsigned>(strength)];
}

// `automatic` is LCD, and night on a big screen.
enum class Theme : std::uint8_t { automatic, lcd, night };
inline constexpr std::array all_themes{Theme::automatic, Theme::lcd, Theme::night};

constexpr std::string_view name_of(Theme theme) {
    return std::array{"auto", "lcd", "night"}[static_cast<unsigned>(theme)];
}

inline constexpr std::array all_guard_levels{GuardLevel::automatic, GuardLevel::full, GuardLevel::off};

constexpr std::string_view name_of(GuardLevel level) {
    return std::array{"auto", "off", "full"}[static_cast<unsigned>(level)];
}

// None leaves the colour to the server.
inline constexpr auto all_colour_wishes = [] {
    std::array<std::optional<ColourId>, colour_count + 1> wishes{};
    for (std::size_t number = 0; number < colour_count; ++number)
        wishes[number + 1] = std::optional{static_cast<ColourId>(number)};
    return wishes;
}();

constexpr std::string_view name_of(std::optional<ColourId> wish) { return wish ? name_of(*wish) : "any"; }

// What a key can be bound to. The first four are in the order of Direction.
enum class Control : std::uint8_t { up, right, down, left, menu, pause, chat, mute, full_screen, link_stats };
inline constexpr std::array all_controls{Control::up,          Control::right,     Control::down, Control::left,
                                         Control::menu,        Control::pause,     Control::chat, Control::mute,
                                         Control::full_screen, Control::link_stats};

constexpr std::string_view name_of(Control control) {
    return std::array{"up", "right", "down", "left", "menu", "pause", "chat", "mute", "full_screen", "link_stats"}
        [static_cast<unsigned>(control)];
}

constexpr std::optional<Direction> direction_of(Control control) {
    if (control > Control::left) return std::nullopt;
    return all_directions[static_cast<unsigned>(control)];
}

class Bindings {
public:
    static constexpr std::size_t most_keys = 6;  // of one control

    [[nodiscard]] const std::vector<std::string>& keys(Control control) const {
        return keys_[static_cast<std::size_t>(control)];
    }
    [[nodiscard]] std::optional<Control> control_of(std::string_view key) const;

    // Takes the key from any other control. Past `most_keys`, the oldest gives way.
    void bind(const std::string& key, Control control);
    void unbind(const std::string& key);

    bool operator==(const Bindings&) const = default;

private:
    std::array<std::vector<std::string>, all_controls.size()> keys_{{
        {"Up", "KeyW", "PadUp"},
        {"Right", "KeyD", "PadRight"},
        {"Down", "KeyS", "PadDown"},
        {"Left", "KeyA", "PadLeft"},
        {"Escape", "PadStart"},
        {"P", "PadBack"},
        {"Enter", "T"},
        {"M"},
        {"F11"},
        {"F3"},
    }};
};

inline constexpr int largest_scale = 16;
inline constexpr int largest_window_side = 8192;

struct ClientSettings {
    std::string name;               // empty until the player has been asked
    std::string language = "auto";  // or a tag, such as "pt-BR"
    std::array<std::string, 3> companion_names{"Player 2", "Player 3", "Player 4"};
    std::array<std::optional<ColourId>, 4> colours{};  // of the players at this screen, in order
    std::array<GuardLevel, 4> guards{};                // likewise
    bool two_buttons = false;                          // the first player's left and right turn the snake that way
    int volume = 70;
    bool muted = false;
    Theme theme = Theme::automatic;
    GlitchStrength glitches = GlitchStrength::full;
    int scale = 0;  // pixels from one dot of the board to the next; 0 fits the window
    int frame_rate = 60;
    bool full_screen = false;
    int window_width = 0;  // as last resized; 0 suits the screen
    int window_height = 0;
    bool touch_pad = false;
    Mode mode = Mode::arena;
    Strength bots = Strength::normal;
    std::string search_address = "255.255.255.255";
    Ip host_ip = any_ip;
    int host_port = default_port;
    Bindings bindings;

    bool operator==(const ClientSettings&) const = default;
};

// Throws std::runtime_error naming the file, the line and what is allowed there.
ClientSettings read_settings(const std::filesystem::path& file);

std::string to_toml(const ClientSettings& settings);

}  // namespace snake
