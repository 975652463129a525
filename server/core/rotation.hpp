// What each round of a room plays.
#pragma once

#include "server/core/settings.hpp"

namespace snake {

// Draws the rounds of a party's mixed matches, one match after another.
class RoundDraw {
public:
    explicit RoundDraw(std::uint64_t seed) : rng_{seed}, maps_drawn_{static_cast<std::size_t>(rng_.below(1024))} {}

    // As far as `modes` allow: each of them, none twice running, and only two rounds in seven of one life. The maps
    // come in turn, so that those just played come last. A match that is no cup has 0 `rounds`.
    std::vector<RotationEntry> next(const std::vector<Mode>& modes, int rounds);

private:
    Rng rng_;
    std::size_t maps_drawn_;
};

// A room keeps its seats from round to round, so its tightest map decides.
std::uint16_t seats_of(const RoomSettings& room);

// The settings of a match's round, counted from 0, as they are played by this many snakes.
RoomSettings settings_of_round(const RoomSettings& room, int round, int snakes);

// Only its mode and its map's name, which is quick.
Stage stage_of_round(const RoomSettings& room, int round, int snakes);

}  // namespace snake
