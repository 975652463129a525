// The rules of pickups: who takes one, the cuts that fall due, and where new ones appear.
#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

constexpr Ticks pickup_lifetime = std::chrono::seconds{10};
constexpr int ticks_between_pickups = 4 * ticks_per_second;  // on average

// So that nobody takes one by luck, or on a cell that their prediction has already passed.
constexpr int pickup_distance_from_heads = 5;

void cut_trails(TickBuilder& builder) {
    for_each_snake(*builder.world, [&](SeatId id, const Snake& snake) {
        const std::uint32_t length = cut_due(snake, builder.tick);
        if (length == 0 || builder.plan(id).dies) return;
        const std::uint32_t before_step = builder.plan(id).steps ? length - 1 : length;
        if (snake.length > before_step) builder.emit(event::TrailCut{id, static_cast<std::uint16_t>(before_step)});
    });
}

bool allowed(const TickBuilder& builder, PickupKind kind) {
    return !builder.shared_screen || !traits_of(kind).needs_own_screens;
}

void settle_pickup(TickBuilder& builder, const Pickup& pickup) {
    const std::optional<SeatId> taker = survivor_entering(builder, pickup.cell);
    builder.mark(pickup.cell).reserved = true;
    if (taker && allowed(builder, pickup.kind)) {
        builder.emit(event::PickupTaken{*taker, pickup.kind, pickup.cell, traits_of(pickup.kind).duration});
    } else if (pickup.expires_at <= builder.tick || !allowed(builder, pickup.kind)) {
        builder.emit(event::PickupVanished{pickup.cell});
    } else {
        ++builder.pickups;
    }
}

std::optional<PickupKind> choose_kind(const TickBuilder& builder, Rng& rng) {
    std::optional<PickupKind> chosen;
    int total = 0;
    for (const PickupKind kind : all_pickup_kinds) {
        const PickupTraits& traits = traits_of(kind);
        const int weight = builder.traits().endless_tails ? traits.weight_in_tron : traits.weight_with_food;
        if (weight == 0 || builder.house->left_out_pickups.contains(kind) ||
            builder.rules.version < traits.first_rules || !allowed(builder, kind))
            continue;
        total += weight;
        if (rng.below(total) < weight) chosen = kind;  // weighted reservoir sampling
    }
    return chosen;
}

}  // namespace

std::uint32_t cut_due(const Snake& snake, Tick tick) {
    std::uint32_t length = 0;
    for (const Effect& effect : snake.effects) {
        if (effect.from == tick) length = std::max(length, traits_of(effect.kind).cuts_to);
    }
    return length;
}

void settle_pickups(TickBuilder& builder) {
    cut_trails(builder);
    for (const Pickup& pickup : builder.world->pickups) settle_pickup(builder, pickup);
}

void renew_pickups(TickBuilder& builder) {
    Rng rng = builder.rng->fork();
    const int most = std::min(2 + (builder.snakes / 6), static_cast<int>(max_pickups));
    const Ticks played = builder.tick - builder.world->round.began_at;
    if (builder.pickups >= most || played < countdown_length) return;
    if (played > countdown_length && rng.below(ticks_between_pickups) != 0) return;

    const std::optional<PickupKind> kind = choose_kind(builder, rng);
    const auto cell = find_item_cell(builder, rng, [](const TickBuilder& tick, Cell candidate) {
        return !head_nearby(tick, candidate, pickup_distance_from_heads);
    });
    if (kind && cell) builder.emit(event::PickupAppeared{*kind, *cell, pickup_lifetime});
}

}  // namespace snake
