// How many saves each player's guard has.
#pragma once

#include "server/core/room_game.hpp"

namespace snake {

// None in a room that does not allow them. Outside a party's match only a full guard has any.
Guards guards_of(const RoomGame& game);

}  // namespace snake
