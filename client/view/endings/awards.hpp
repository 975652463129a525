// A podium's awards: one for each player, from what they really did.
#pragma once

#include "shared/protocol/room_state.hpp"

namespace snake::view {

struct Award {
    std::string title;  // in the dot font
    std::string reason;

    bool operator==(const Award&) const = default;
};

// One for each row. A reason says "most" only of a figure that no other row beats, and no such title is given twice.
std::vector<Award> awards_for(const std::vector<Member>& rows);

}  // namespace snake::view
