// Replay formats 1 to 3. Their deltas and commands are today's. This is the only code that knows how else they differ:
// the layout and hash of the world, and the records of house rules, results and colours.
#pragma once

#include "shared/replay/format.hpp"

namespace snake {

inline constexpr std::uint8_t last_old_format = 3;

// Throws Malformed.
Record decode_old_record(ByteView payload);

// The world had no colours or kills, and its teams and pickups counted only where a room had them.
std::uint64_t old_hash_of(const World& world);

}  // namespace snake
