// What is kept of a party, so that a server can bring it back: all but its world, its chat and its people's addresses.
#pragma once

#include "server/core/match.hpp"

namespace snake {

// The row of a party's old code, which names its current one.
struct NewCode {
    std::string code;
};

struct SavedParty {
    std::string code;
    std::string old_codes{};  // end to end, oldest first
    PartyOptions options;
    PlayerId leader{};
    bool locked = false;
    std::vector<Player> roster{};
    MatchProgress match{};                  // as of the last finished round
    std::vector<RotationEntry> rotation{};  // as drawn for a mixed match
    bool in_match = false;
    bool paused = false;
};

// A row's content. An unlisted room's has none.
struct Stateless {
    void serialize(auto& /*archive*/) {}
};
using SavedRoom = std::variant<Stateless, SavedParty, NewCode>;

Bytes write_saved_room(const SavedRoom& room);

// Throws Malformed for another version's format, and for a party that contradicts itself.
SavedRoom read_saved_room(ByteView bytes);

}  // namespace snake
