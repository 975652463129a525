// Who stands where in a match or a cup: the teams if there are any, and otherwise the players.
#pragma once

#include "client/view/board/skins.hpp"
#include "shared/protocol/party.hpp"

namespace snake::view {

struct Contender {
    std::string name;
    std::optional<Outfit> outfit;  // none from a server that has no colours
    std::uint32_t merit = 0;       // points in a cup, and otherwise rounds won
    std::uint32_t gained = 0;      // of a cup's points, in its latest round
    std::size_t place = 0;         // from 1
    bool here = false;             // one of this screen's players, or their team
};

std::optional<Outfit> outfit_of(const TallyRow& row);

// Ink, for none.
Skin skin_or_ink(std::optional<Outfit> outfit, const Palette& palette);

// Best first. `here` names this screen's players.
std::vector<Contender> contenders_of(const RoomState& room, const std::vector<std::string>& here = {});

// The rounds that a player or a team has won in this match, or their points in a cup. `room` may be null.
std::uint32_t wins_of(const RoomState* room, std::string_view name);

// As in "12 points" or "2 wins".
std::string merit_text(const RoomState& room, std::uint32_t merit);

// As in "2nd".
std::string ordinal(std::size_t place);

// What wins a round, in one line.
std::string goal_of(Mode mode);

// As in "Round 2 of 7", of the round being played or just ended. Empty outside a cup; `room` may be null.
std::string round_name(const RoomState* room, const World& world);

}  // namespace snake::view
