// What the title has no room for.
#include "client/view/hud/contenders.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

Row mode_row(App& app) {
    const Mode mode = app.settings().mode;
    return {.label = tr("MODE"),
            .value = tr_name("mode", mode),
            // Translators: PLAY is the title's first row.
            .hint = joined({tr("What PLAY plays."), goal_of(mode)}, " "),
            .adjust = [&app, mode](int step) { app.set(&ClientSettings::mode, cycled(group_modes(), mode, step)); }};
}

Row bots_row(App& app) {
    const Strength bots = app.settings().bots;
    return {.label = tr("BOTS"),
            .value = tr_name("bots", bots),
            .hint = tr("How well the bots play."),
            .adjust = [&app, bots](int step) { app.set(&ClientSettings::bots, cycled(all_strengths, bots, step)); }};
}

ScreenPtr solo_cup_screen(App& app) {
    PartyOptions options = first_party_options(app);
    options.gentle_bots = false;  // so they are as strong as the player has chosen
    return room_screen(app, private_party_destination(app, {.options = options, .skips_lobby = true}));
}

}  // namespace

ScreenPtr more_screen(App& app) {
    return menu_screen(app, [&app](MenuScreen& menu) {
        const auto to = [&app](ScreenPtr (*make)(App&)) { return [&app, make] { return make(app); }; };
        Page shown{.title = tr("MORE"),
                   .rows = {row_to(app, tr("SOLO CUP"), tr("Seven rounds against bots, with every mode and pickups."),
                                   to(solo_cup_screen)),
                            mode_row(app), bots_row(app),
                            row_to(app, tr("BIG SCREEN"), tr("Open a party on this screen, with phones as pads."),
                                   to(new_big_screen)),
                            row_to(app, tr("REPLAYS"), tr("Watch a round again."), to(replays_screen)),
                            row_to(app, tr("SETTINGS"), tr("Your name, keys, sound and picture."), to(settings_screen)),
                            row_to(app, tr("HOW TO PLAY"), tr("The rules and the modes in brief."), to(help_screen)),
                            menu.back_row()}};
        const std::string version = tr("Version {version}", {{"version", SNAKE_VERSION}});
        if (app.platform().can_quit)
            shown.rows.push_back({.label = tr("QUIT"), .hint = version, .activate = [&app] { app.quit(); }});
        return shown;
    });
}

}  // namespace snake::view
