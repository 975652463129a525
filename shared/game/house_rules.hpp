// A room's choices that only the rules need. Clients see their effects in the deltas.
#pragma once

#include "shared/base/enum_set.hpp"
#include "shared/game/delta.hpp"

namespace snake {

enum class Speed : std::uint8_t { slow, normal, fast };
constexpr Speed last_of(Speed /*any*/) { return Speed::fast; }
inline constexpr std::array all_speeds{Speed::slow, Speed::normal, Speed::fast};

constexpr std::string_view name_of(Speed speed) {
    return std::array{"slow", "normal", "fast"}[static_cast<unsigned>(speed)];
}

struct HouseRules {
    Speed speed = Speed::normal;
    std::vector<Cell> walls{};  // of the map

    // Added to the round's number in picking the starts, or a rotation of modes could always give a mode the same.
    std::uint32_t start_shift = 0;
    EnumSet<PickupKind> left_out_pickups{};

    bool operator==(const HouseRules&) const = default;
    void serialize(auto& archive) { archive(speed, capped<max_inner_walls>(walls), start_shift, left_out_pickups); }
};

}  // namespace snake
