// A party's members, as the lobby and the list of people show them.
#pragma once

#include "client/view/stay/stay.hpp"
#include "client/view/ui/menu.hpp"

namespace snake::view {

// As in "leader", "ready" or "away".
std::string status_of(const OnlineGame& online, const Member& member);

// Adds a row that moves the member to another team, if there are teams and this screen may do so.
void add_team_row(std::vector<Row>& rows, OnlineGame& online, const Member& member, std::string label);

}  // namespace snake::view
