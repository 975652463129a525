// What the title has no room for.
#include "client/view/screens/party_options.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

Row mode_row(App& app) {
    const Mode mode = app.settings().mode;
    return {.label = "MODE",
            .value = std::string{name_of(mode)},
            .hint = "What PLAY plays. " + description_of(mode),
            .adjust = [&app, mode](int step) { app.set(&ClientSettings::mode, cycled(all_modes, mode, step)); }};
}

Row bots_row(App& app) {
    const Strength bots = app.settings().bots;
    return {.label = "BOTS",
            .value = std::string{name_of(bots)},
            .hint = "How well the bots play.",
            .adjust = [&app, bots](int step) { app.set(&ClientSettings::bots, cycled(all_strengths, bots, step)); }};
}

ScreenPtr new_big_screen(App& app) {
    const Destination server = home_destination(app).value_or(Destination{.password = app.visit().party_password});
    ScreenPtr screen = game_screen(app, as_big_screen(app, server));
    app.close_to_title();  // so that leaving the party leads there, and a page's address forgets it
    return screen;
}

class MoreScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

private:
    Page page() override {
        Page shown{
            .title = "MORE",
            .rows = {mode_row(app()), bots_row(app()),
                     row_to(app(), "BIG SCREEN", "Open a party on this screen, with phones as pads.", new_big_screen),
                     row_to(app(), "REPLAYS", "Watch a round again.", replays_screen),
                     row_to(app(), "SETTINGS", "Your name, keys, sound and picture.", settings_screen),
                     row_to(app(), "HOW TO PLAY", "The rules and the modes in brief.", help_screen), back_row()}};
        if (app().platform().can_quit)
            shown.rows.push_back(
                {.label = "QUIT", .hint = "Version " SNAKE_VERSION, .activate = [this] { app().quit(); }});
        return shown;
    }
};

}  // namespace

ScreenPtr more_screen(App& app) { return std::make_unique<MoreScreen>(app); }

}  // namespace snake::view
