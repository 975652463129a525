// A room's state in a sentence, for older clients, which can be told it only by chat.
#pragma once

#include "shared/protocol/party.hpp"

namespace snake {

// Empty if there is nothing to say.
std::string summary_of(const RoomState& state);

}  // namespace snake
