// The lines that snake-bot writes for other programs. docs/bots.md describes them.
#pragma once

#include <string>

#include "client/bot/faults.hpp"
#include "client/netcode/options.hpp"
#include "shared/game/result.hpp"

namespace snake {

// `events` are those of the world's latest tick.
std::string tick_line(const World& world, std::span<const Event> events, std::optional<SeatId> you,
                      const std::optional<RoundResult>& result);
std::string step_line(std::uint32_t life, const Snake& predicted);
std::string link_line(bool lost);

// Sums the counts of the clients that joined. `faults` are those of a --player, or null.
std::string totals_line(std::span<const NetworkStats> joined, const Faults* faults);

}  // namespace snake
