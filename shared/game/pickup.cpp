#include "shared/game/pickup.hpp"

#include <algorithm>

#include "shared/game/snake.hpp"

namespace snake {
namespace {

constexpr Ticks a_while = std::chrono::seconds{4};

// By PickupKind.
constexpr std::array<PickupTraits, all_pickup_kinds.size()> pickup_table{{
    {.name = "overclock", .hits = Hits::taker, .interval_percent = 60, .duration = a_while, .weight_with_food = 3},
    {.name = "throttle", .interval_percent = 160, .duration = a_while, .weight_with_food = 3},
    {.name = "mirror", .duration = a_while, .weight_with_food = 2, .weight_in_tron = 2},
    {.name = "static", .duration = a_while, .weight_with_food = 2, .weight_in_tron = 2, .needs_own_screens = true},
    {.name = "wipe", .hits = Hits::everyone, .cuts_to = 5, .weight_in_tron = 1},
}};

}  // namespace

const PickupTraits& traits_of(PickupKind kind) { return pickup_table[static_cast<std::size_t>(kind)]; }

bool has_effect(std::span<const Effect> effects, PickupKind kind, Tick tick) {
    return std::ranges::any_of(effects, [&](const Effect& one) { return one.kind == kind && one.acts_at(tick); });
}

int interval_under(std::span<const Effect> effects, int interval, Tick tick) {
    int percent = 100;
    for (const PickupKind kind : all_pickup_kinds) {
        if (has_effect(effects, kind, tick)) percent = percent * traits_of(kind).interval_percent / 100;
    }
    return std::max(std::min(interval, shortest_interval), ((interval * percent) + 50) / 100);
}

const Pickup* pickup_at(std::span<const Pickup> pickups, Cell cell) {
    const auto found = std::ranges::find(pickups, cell, &Pickup::cell);
    return found != pickups.end() ? &*found : nullptr;
}

// An effect that would end during the new one's warning is left to end, since clients may have predicted that.
void add_effect(Snake& snake, PickupKind kind, Tick now, Ticks duration) {
    const Tick from = traits_of(kind).hits == Hits::taker ? now : now + effect_warning;
    std::erase_if(snake.effects, [&](const Effect& one) { return one.kind == kind && one.until < now; });
    const auto extended = std::ranges::find_if(
        snake.effects, [&](const Effect& one) { return one.kind == kind && (one.until >= from || one.from > now); });
    if (extended != snake.effects.end()) {
        extended->until = std::min(extended->until + duration, from + (3 * duration));
    } else {
        snake.effects.push_back({kind, from, from + duration});
    }
}

}  // namespace snake
