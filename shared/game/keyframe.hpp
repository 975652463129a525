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

    bool operator==(const Keyframe&) const = default;

    // Teams follow the released layout, and only where there are any. So a keyframe must end its message or record.
    void save(auto& archive) const {
        released_fields(*this, archive);
        if (setup.teams > 0) team_fields(*this, archive);
    }
    void load(auto& archive) {
        released_fields(*this, archive);
        setup.teams = 0;
        if (!archive.at_end()) team_fields(*this, archive);
    }

    static void released_fields(auto& self, auto& archive) {
        archive(self.setup, self.tick, self.round, capped<max_seats>(self.seats), capped<max_area / 4>(self.links),
                capped<max_food>(self.food), capped<max_seats>(self.bugs), capped<max_seats>(self.portals),
                capped<max_inner_walls>(self.walls));
    }
    static void team_fields(auto& self, auto& archive) {
        archive(self.setup.teams);
        for (auto& seat : self.seats) archive(seat.team);
    }
};

Keyframe keyframe_of(const World& world);

// Throws InvalidState.
World restore(const Keyframe& keyframe);

}  // namespace snake
