// A whole world in a form that can be sent or stored.
#pragma once

#include "shared/game/delta.hpp"

namespace snake {

inline constexpr std::size_t max_area = std::size_t{max_side} * max_side;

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

    bool operator==(const Keyframe&) const = default;

    // Extensions follow the first layout, and only where there are any. So a keyframe must end its message or record.
    // A number opens them: the teams in its low three bits, and a bit for each later extension.
    void save(auto& archive) const {
        first_layout(*this, archive);
        const std::uint32_t opening = setup.teams | (setup.pickups ? pickups_bit : 0);
        if (opening != 0) archive(opening);
        extensions(*this, archive);
    }
    void load(auto& archive) {
        first_layout(*this, archive);
        const std::uint64_t opening = archive.at_end() ? 0 : archive.positive_number(teams_bits | pickups_bit);
        setup.teams = static_cast<std::uint8_t>(opening & teams_bits);
        setup.pickups = (opening & pickups_bit) != 0;
        pickups.clear();
        extensions(*this, archive);
    }

    static constexpr std::uint32_t teams_bits = 7;
    static constexpr std::uint32_t pickups_bit = 8;

    static void first_layout(auto& self, auto& archive) {
        archive(self.setup, self.tick, self.round, capped<max_seats>(self.seats), capped<max_area / 4>(self.links),
                capped<max_food>(self.food), capped<max_seats>(self.bugs), capped<max_seats>(self.portals),
                capped<max_inner_walls>(self.walls));
    }
    static void extensions(auto& self, auto& archive) {
        for (auto& seat : self.seats) {
            if (self.setup.teams > 0) archive(seat.team);
        }
        if (!self.setup.pickups) return;
        archive(capped<max_pickups>(self.pickups));
        for_each_snake(self, [&](SeatId /*id*/, auto& snake) { archive(capped<max_effects>(snake.effects)); });
    }
};

Keyframe keyframe_of(const World& world);

// Throws InvalidState.
World restore(const Keyframe& keyframe);

}  // namespace snake
