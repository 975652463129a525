// What the second, third or fourth player at one screen steers with.
#pragma once

#include <charconv>

#include "shared/protocol/join.hpp"

namespace snake::view {

// Four keys, in the order of Direction.
using KeySet = std::array<std::string_view, 4>;
inline constexpr std::array<KeySet, max_screen_players - 1> key_sets{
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

// As LocalPlayer::controls holds it: a key set goes by its first key, and a pad by its number.
inline std::string word_for(const Controller& controller) {
    const auto* pad = std::get_if<PadId>(&controller);
    return pad != nullptr ? std::to_string(pad->value) : std::string{std::get<KeySet>(controller)[0]};
}

inline Controller controller_named(std::string_view word) {
    PadId pad;
    std::from_chars(word.data(), word.data() + word.size(), pad.value);
    return key_set_with(word).value_or(pad);
}

// Of the player who steers with it. The first player has no controller, and takes all the others leave.
inline std::optional<Slot> slot_with(const Lineup& lineup, const Controller& controller) {
    for (Slot slot = 1; slot < max_screen_players; ++slot) {
        if (lineup.players[slot] && lineup.players[slot]->controls == word_for(controller)) return slot;
    }
    return std::nullopt;
}

inline std::ptrdiff_t players_in(const Lineup& lineup) {
    return std::ranges::count_if(lineup.players, [](const auto& player) { return player.has_value(); });
}

}  // namespace snake::view
