// A whole world in a form that can be sent or stored.
#pragma once

#include "shared/game/delta.hpp"

namespace snake {

inline constexpr std::size_t max_area = std::size_t{max_side} * max_side;

// So many cells in a row, in the order of Board::index, that have one owner.
struct PaintRun {
    std::optional<SeatId> owner;
    std::uint32_t cells = 0;

    bool operator==(const PaintRun&) const = default;
    void serialize(auto& archive) { archive(owner, cells); }
};

struct Keyframe {
    Setup setup;
    Tick tick;
    Round round;
    std::vector<Seat> seats;
    std::vector<std::uint8_t> links;  // each snake in seat order, from its tail: four directions a byte, low bits first
    std::vector<Cell> food;
    std::vector<Bug> bugs;
    std::vector<Portal> portals;
    std::vector<Cell> walls;
    std::vector<Pickup> pickups{};
    std::vector<PaintRun> floor{};
    std::optional<Cell> hill{};
    std::optional<Cell> next_hill{};

    bool operator==(const Keyframe&) const = default;
    void serialize(auto& archive) {
        archive(setup, tick, round, capped<max_seats>(seats), capped<max_area / 4>(links), capped<max_food>(food),
                capped<max_seats>(bugs), capped<max_seats>(portals), capped<max_inner_walls>(walls),
                capped<max_pickups>(pickups), capped<max_area>(floor), hill, next_hill);
    }
};

Keyframe keyframe_of(const World& world);

// Throws InvalidState.
World restore(const Keyframe& keyframe);

}  // namespace snake
