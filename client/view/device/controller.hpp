// What the second, third or fourth player at one screen steers with.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <variant>

namespace snake::view {

// Four keys, in the order of Direction.
using KeySet = std::array<std::string_view, 4>;
inline constexpr std::array<KeySet, 3> key_sets{
    {{"KeyW", "KeyD", "KeyS", "KeyA"}, {"KeyI", "KeyL", "KeyK", "KeyJ"}, {"Num8", "Num6", "Num5", "Num4"}}};

struct PadId {
    int value = 0;

    bool operator==(const PadId&) const = default;
};

using Controller = std::variant<KeySet, PadId>;

inline std::optional<Controller> key_set_with(std::string_view key) {
    const auto found =
        std::ranges::find_if(key_sets, [&](const KeySet& keys) { return std::ranges::count(keys, key); });
    return found == key_sets.end() ? std::nullopt : std::optional<Controller>{*found};
}

}  // namespace snake::view
