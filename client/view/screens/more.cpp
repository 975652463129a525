// What the title has no room for.
#include "client/view/hud/contenders.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

ScreenPtr solo_cup_screen(App& app) {
    PartyOptions options = first_party_options(app);
    options.gentle_bots = false;  // so they are as strong as the player has chosen
    return room_screen(app, {solo_server(app), NewParty{.options = options, .skips_lobby = true}});
}

}  // namespace

ScreenPtr more_screen(App& app) {
    return menu_screen(app, [&app](MenuScreen& menu) {
        const auto to = [&app](ScreenPtr (*make)(App&)) { return [&app, make] { return make(app); }; };
        const ClientSettings& now = app.settings();
        // Translators: PLAY is the title's first row.
        const std::string mode_hint = joined({tr("What PLAY plays."), goal_of(now.mode)}, " ");
        Page shown{.title = tr("MORE"),
                   .rows = {row_to(app, tr("SOLO CUP"), tr("Seven rounds against bots, with every mode and pickups."),
                                   to(solo_cup_screen)),
                            setting_row(app, tr("MODE"), mode_hint, tr_name("mode", now.mode), &ClientSettings::mode,
                                        group_modes()),
                            setting_row(app, tr("BOTS"), tr("How well the bots play."), tr_name("bots", now.bots),
                                        &ClientSettings::bots, all_strengths),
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
