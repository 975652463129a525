// The link that brings a friend into a game, as the menus show it.
#pragma once

#include "client/view/game/online_game.hpp"
#include "client/view/ui/menu.hpp"

namespace snake::view {

struct Invitation {
    std::string link;           // the page's, or else the server's bare address
    bool opens_page = false;    // so it is worth a QR code
    std::string explanation{};  // sentences that go with it
};

Invitation invitation_to(const HostStatus& host, const std::string& room);

// For a game that is not solo, once it has let the player in.
Invitation invitation_to(const App& app, OnlineGame& online);

// Adds the link to the page's text, its QR code, and a row that copies it at `row_index`.
void add_invitation(App& app, Page& page, const Invitation& invitation, int row_index);

// The same for a game that is on, with its party's code or its host's row for the internet.
void add_invitation(App& app, Page& page, OnlineGame& online, int row_index);

ScreenPtr invitation_screen(App& app, OnlineGame& online);

// "Open to the internet", which asks the router to forward the game's ports.
Row internet_row(bool open, std::function<void(bool)> set);

}  // namespace snake::view
