// A party's code, and the room that its options make on a given server.
#pragma once

#include "server/core/settings.hpp"

namespace snake {

// Consonants only, so that it is easy to read out and spells nothing.
std::string random_party_code();

// The code that a room's name would be, whether or not it has the prefix. Case and blanks do not matter.
std::string party_code_in(std::string_view room);

// The maps of the server's rooms and the built-in ones, where they have a start for each of a party's seats.
std::vector<Map> maps_for_parties(const ServerSettings& server);

// The nearest options that are allowed.
PartyOptions within_limits(PartyOptions wanted, const ServerSettings& server);

RoomSettings settings_for(const PartyOptions& options, const ServerSettings& server);

}  // namespace snake
