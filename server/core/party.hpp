// A party: a room that its players open and that one of them leads.
#pragma once

#include <set>

#include "server/core/report.hpp"
#include "server/core/settings.hpp"

namespace snake {

using ScreenSecret = decltype(ScreenInfo::secret);

struct Party {
    std::string code;
    PartyOptions options;
    std::vector<Map> maps;  // on offer
    std::optional<PlayerId> leader{};
    std::set<PublicKey> muted{};
    std::set<PublicKey> removed{};
    std::set<ScreenSecret> removed_screens{};
};

// Consonants only, so that it is easy to read out and spells nothing.
std::string random_party_code();

// The code that a room's name would be, whether or not it has the prefix. Case and blanks do not matter.
std::string party_code_in(std::string_view room);

// The built-in maps and those of the server's rooms, where they have a start for each of a party's seats.
std::vector<Map> maps_for_parties(const ServerSettings& server);

// The nearest options that are allowed.
PartyOptions within_limits(PartyOptions wanted, const Party& party, const ServerSettings& server);

RoomSettings settings_for(const Party& party, const ServerSettings& server);

}  // namespace snake
