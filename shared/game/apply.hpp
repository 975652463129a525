// The mechanics: how a delta changes a world. The server, every client and every replay run this same code.
#pragma once

#include "shared/game/delta.hpp"

namespace snake {

// Advances the world by one tick: turns, then events in order, then every due snake moves.
// Each change is checked before it is made. After InvalidState is thrown the world is half changed: discard it.
void apply(World& world, const Delta& delta);

}  // namespace snake
