#include "shared/game/mode.hpp"

#include "shared/game/modes/judging.hpp"

namespace snake {

const ModeTraits& traits_of(Mode mode) {
    static constexpr std::array table{&arena_mode, &survival_mode, &tron_mode, &daily_mode, &paint_mode, &hill_mode};
    static_assert(table.size() == all_modes.size());
    return *table[static_cast<std::size_t>(mode)];
}

std::optional<Mode> mode_named(std::string_view name) {
    for (const Mode mode : all_modes) {
        if (name_of(mode) == fold_text(name)) return mode;
    }
    return std::nullopt;
}

std::vector<Mode> group_modes() {
    std::vector<Mode> modes{all_modes.begin(), all_modes.end()};
    std::erase_if(modes, [](Mode mode) { return traits_of(mode).solo(); });
    return modes;
}

std::string group_mode_names() {
    const std::vector<Mode> modes = group_modes();
    std::string names;
    for (const Mode mode : modes)
        names += (names.empty() ? "" : mode == modes.back() ? " or " : ", ") + std::string{name_of(mode)};
    return names;
}

}  // namespace snake
