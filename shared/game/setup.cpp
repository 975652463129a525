#include "shared/game/setup.hpp"

#include <algorithm>

#include "shared/game/rng.hpp"

namespace snake {
namespace {

constexpr int cells_per_seat = 100;

std::uint16_t side_within_limits(int side, int least) {
    return static_cast<std::uint16_t>(std::clamp(side, least, max_side));
}

}  // namespace

Setup complete(Setup wanted, bool timed) {
    const ModeTraits& traits = traits_of(wanted.mode);
    const Setup usual;
    if (const auto side = traits.solo_side)
        wanted = Setup{.mode = wanted.mode, .width = *side, .height = *side, .seats = 1};
    if (!traits.feeding || traits.own_scoring) wanted.hunger = Ticks{0};
    if (traits.own_scoring) wanted.bug_percent = wanted.portal_percent = 0;
    if (!timed || traits.solo()) wanted.round_length = traits.fixed_round.value_or(wanted.round_length);

    const int area = wanted.seats * cells_per_seat;
    if (wanted.width == 0 && wanted.height == 0) {
        wanted.width = usual.width;
        while (wanted.width * wanted.width * usual.height < area * usual.width) ++wanted.width;
    }
    if (wanted.width == 0) wanted.width = side_within_limits(area / wanted.height, usual.width);
    if (wanted.height == 0) wanted.height = side_within_limits(area / wanted.width, usual.height);
    wanted.width = std::min(wanted.width, traits.longest_side);
    wanted.height = std::min(wanted.height, traits.longest_side);
    return wanted;
}

std::uint64_t seed_of(Day day) { return Rng{static_cast<std::uint64_t>(day.time_since_epoch().count())}.next(); }

}  // namespace snake
