// The versions of the protocol, and what each added. A connection speaks the newest that both ends know.
#pragma once

#include <cstdint>

namespace snake {

inline constexpr std::uint16_t oldest_protocol = 1;
inline constexpr std::uint16_t last_look_protocol = 2;
inline constexpr std::uint16_t party_protocol = 2;  // also matches and teams
inline constexpr std::uint16_t cup_protocol = 3;    // also pickups, colours, the big screen and hidden tabs
inline constexpr std::uint16_t still_protocol = 3;  // few updates in a lobby or a pause
inline constexpr std::uint16_t spare_protocol = 3;
inline constexpr std::uint16_t newest_protocol = 3;

}  // namespace snake
