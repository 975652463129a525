// Who stands where in a match or a cup: the teams if there are any, and otherwise the players.
#pragma once

#include "client/view/board/skins.hpp"
#include "shared/protocol/room_state.hpp"

namespace snake::view {

struct Contender {
    std::string name;
    Outfit outfit;
    MatchScore score;
    bool here = false;        // one of this screen's players, or their team
    std::uint32_t merit = 0;  // see merit_of
    std::size_t place = 0;    // from 1; equals share one
};

// `here` has the seats of this screen's players, in all that takes it.
bool is_among(const std::vector<SeatId>& here, const Member& member);

// What they wore in the match.
Outfit outfit_of(const Member& member);

// Points in a cup, and otherwise rounds won.
std::uint32_t merit_of(const RoomState& room, const MatchScore& score);

// Best first.
std::vector<Contender> contenders_of(const RoomState& room, const std::vector<SeatId>& here = {});

// The team's if there is one, and ready for use in a sentence.
std::string side_name(const std::string& name, std::optional<std::uint8_t> team);

// As in "12 points" or "2 wins".
std::string merit_text(const RoomState& room, std::uint32_t merit);

// As in "2nd".
std::string ordinal(std::size_t place);

// What wins a round, in one line.
std::string goal_of(Mode mode);

// True if the round of that number, from 1, pays double. `room` may be null.
bool pays_double(const RoomState* room, std::size_t number);

// As in "Round 2 of 7", of the round being played or just ended. Empty outside a cup; `room` may be null.
std::string round_name(const RoomState* room, const World& world);

}  // namespace snake::view
