// The link that brings a friend into a game, as the menus show it.
#pragma once

#include "client/view/stay/stay.hpp"
#include "client/view/ui/menu.hpp"

namespace snake::view {

struct Invitation {
    std::string link;           // the page's, or else the server's bare address
    bool opens_page = false;    // so it is worth a QR code
    std::string explanation{};  // sentences that go with it
};

// For a game that is not solo, once it has let the player in.
Invitation invitation_to(const App& app, OnlineGame& online);

// Adds the link to the page's text, its QR code, a row that copies it at `row_index`, and the party's code or the
// host's row for the internet.
void add_invitation(App& app, Page& page, OnlineGame& online, int row_index);

ScreenPtr invitation_screen(App& app, OnlineGame& online);

// Of the page of a server that is not inside this program, without a room. The host's `public_url` comes first.
std::string page_link(const App& app, const std::string& address, const std::string& public_url);

}  // namespace snake::view
