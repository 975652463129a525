// What each round of a room plays.
#pragma once

#include "server/core/settings.hpp"

namespace snake {

// The rounds of a party's mixed cup.
std::vector<RotationEntry> mixed_rotation();

// A room keeps its seats from round to round, so its tightest map decides.
std::uint16_t seats_of(const RoomSettings& room);

// The settings of a match's round, counted from 0, as they are played by this many snakes.
RoomSettings settings_of_round(const RoomSettings& room, int round, int snakes);

// Only its mode and its map's name, which is quick.
Stage stage_of_round(const RoomSettings& room, int round, int snakes);

}  // namespace snake
