// Pickups, and the effects that they put on snakes. A kind is a row of the table in pickup.cpp.
#pragma once

#include <span>

#include "shared/game/types.hpp"

namespace snake {

// A kind's place in this list is its number on the wire and in replays: add only at the end.
enum class PickupKind : std::uint8_t { overclock, throttle, mirror, static_noise, wipe };
constexpr PickupKind last_of(PickupKind /*any*/) { return PickupKind::wipe; }
inline constexpr std::array all_pickup_kinds{PickupKind::overclock, PickupKind::throttle, PickupKind::mirror,
                                             PickupKind::static_noise, PickupKind::wipe};

inline constexpr std::size_t max_pickups = 16;                           // on the board at once
inline constexpr std::size_t max_effects = 2 * all_pickup_kinds.size();  // on a snake: of each kind, one and the next

// From the taking of a pickup to its effect on other snakes. No client predicts further ahead than this.
inline constexpr Ticks effect_warning{30};

enum class Hits : std::uint8_t { taker, rivals, everyone };

// All that sets one kind apart.
struct PickupTraits {
    std::string_view name;

    // Clients run `apply` by these two, so they never change for a released kind.
    Hits hits = Hits::rivals;
    int interval_percent = 100;

    Ticks duration{};                // zero for an effect that happens once
    std::uint32_t cuts_to = 0;       // the length that it leaves a snake; zero for no cut
    int weight_with_food = 0;        // how often it appears, against the other kinds
    int weight_in_tron = 0;          // likewise
    bool needs_own_screens = false;  // it would hit everyone who looks at the same picture
    std::uint32_t first_rules = 3;   // earlier versions never draw it, so that their replays still verify
};

const PickupTraits& traits_of(PickupKind kind);
inline std::string_view name_of(PickupKind kind) { return traits_of(kind).name; }

// It lies on its cell without filling it, so the board does not show it.
struct Pickup {
    PickupKind kind = PickupKind::overclock;
    Cell cell;
    Tick expires_at;  // the last tick on which it can be taken

    bool operator==(const Pickup&) const = default;
    void serialize(auto& archive) { archive(kind, cell, expires_at); }
};

struct Effect {
    PickupKind kind = PickupKind::overclock;
    Tick from;
    Tick until;  // the first tick without it

    [[nodiscard]] bool acts_at(Tick tick) const { return from <= tick && tick < until; }
    bool operator==(const Effect&) const = default;
    void serialize(auto& archive) { archive(kind, from, until); }
};

bool has_effect(std::span<const Effect> effects, PickupKind kind, Tick tick);

// The ticks from a step taken at `tick` to the next, for a snake whose own pace is `interval`.
int interval_under(std::span<const Effect> effects, int interval, Tick tick);

// Null if none lies there.
const Pickup* pickup_at(std::span<const Pickup> pickups, Cell cell);

}  // namespace snake
