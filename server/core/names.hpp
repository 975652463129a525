// The names that a room shows: its bots', and people's made distinct.
#pragma once

#include <functional>
#include <string>

#include "shared/game/types.hpp"

namespace snake {

std::string bot_name(SeatId seat);

// The cleaned name, with " (2)" or the like if it is a bot's or `in_use` says so of its folded form.
std::string distinct_name(std::string_view wanted, const std::function<bool(const std::string&)>& in_use);

}  // namespace snake
