// What a big screen adds to a game: the invitation that is always in view, and its own lobby and podium.
#pragma once

#include "client/view/hud/feed.hpp"
#include "client/view/paint/qr_code.hpp"
#include "client/view/stay/stay.hpp"

namespace snake::view {

class BigScreenSidebar {
public:
    BigScreenSidebar(App& app, OnlineGame& online) : app_{&app}, online_{&online} {}

    // The least height that `draw_invitation` needs.
    [[nodiscard]] static int invitation_height(const Canvas& canvas) { return 48 * canvas.unit(); }

    // The QR code that opens a pad, over the party's code and as much of the link as there is room for.
    void draw_invitation(Canvas& canvas, Rect area);

    // Until it has had one, a click anywhere brings sound and full screen. Call it each frame, before adding any
    // button.
    void catch_first_click(Canvas& canvas);

    [[nodiscard]] bool clicked() const { return clicked_; }

    // Asks for that click, and warns if the display may sleep.
    [[nodiscard]] std::string advice() const;

private:
    App* app_;
    OnlineGame* online_;
    QrCode qr_code_;
    bool clicked_ = false;
    bool stays_awake_ = false;
};

// Lies over the game while its room waits: the podium if `celebrates`, and then the lobby.
ScreenPtr big_lobby_screen(App& app, const Screen& game, OnlineGame& online, const Feed& feed,
                           BigScreenSidebar& sidebar, bool celebrates);

}  // namespace snake::view
