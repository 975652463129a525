#include "shared/game/setup.hpp"

#include <algorithm>

#include "shared/base/text.hpp"
#include "shared/game/rng.hpp"

namespace snake {
namespace {

constexpr std::array<ModeTraits, all_modes.size()> mode_table{{
    {.name = "arena", .drop_in = true, .ranked_by_score = true},
    {.name = "survival", .strict_suspension = true},
    {.name = "tron", .feeding = false, .endless_tails = true, .strict_suspension = true, .fixed_round = Ticks{0}},
    {.name = "daily", .ranked_by_score = true, .dated = true, .fixed_round = Ticks{36'000}},
}};

constexpr int daily_side = 30;
constexpr int cells_per_seat = 100;

std::uint16_t side_within_limits(int side, int least) {
    return static_cast<std::uint16_t>(std::clamp(side, least, max_side));
}

}  // namespace

const ModeTraits& traits_of(Mode mode) { return mode_table[static_cast<std::size_t>(mode)]; }

std::optional<Mode> mode_named(std::string_view name) {
    for (const Mode mode : all_modes) {
        if (name_of(mode) == fold_text(name)) return mode;
    }
    return std::nullopt;
}

Setup complete(Setup wanted, bool timed) {
    const ModeTraits& traits = traits_of(wanted.mode);
    const Setup usual;
    if (traits.dated) wanted = Setup{.mode = wanted.mode, .width = daily_side, .height = daily_side, .seats = 1};
    if (!traits.feeding) wanted.hunger = Ticks{0};
    if (!timed || traits.dated) wanted.round_length = traits.fixed_round.value_or(wanted.round_length);

    const int area = wanted.seats * cells_per_seat;
    if (wanted.width == 0 && wanted.height == 0) {
        wanted.width = usual.width;
        while (wanted.width * wanted.width * usual.height < area * usual.width) ++wanted.width;
    }
    if (wanted.width == 0) wanted.width = side_within_limits(area / wanted.height, usual.width);
    if (wanted.height == 0) wanted.height = side_within_limits(area / wanted.width, usual.height);
    return wanted;
}

std::uint64_t seed_of(Day day) { return Rng{static_cast<std::uint64_t>(day.time_since_epoch().count())}.next(); }

}  // namespace snake
