// The link that brings a friend into a game, as the menus show it.
#pragma once

#include "client/view/stay/stay.hpp"
#include "client/view/ui/menu.hpp"

namespace snake::view {

struct Invitation {
    std::string link;           // the page's, or else the server's bare address; empty if neither is known
    std::string qr_link{};      // empty without a page. Whoever can scan it sees the same big screen, and so gets a pad
    std::string explanation{};  // sentences that go with it
};

// For a game that is not solo, once it has let the player in.
Invitation invitation_to(const App& app, const Stay& stay);

// Adds the link to the page's text, its QR code, rows that pass it on, and the party's code or the host's row for the
// internet.
void add_invitation(App& app, Page& page, const Stay& stay);
ScreenPtr invitation_screen(App& app, const Stay& stay);

// Of the page of a server that is not inside this program, without a room. The host's `public_url` comes first.
// Empty if it cannot be known.
std::string page_link(const App& app, const std::string& address, const std::string& public_url);

// Takes the address that others reach the page's server at.
ScreenPtr address_screen(App& app);

}  // namespace snake::view
