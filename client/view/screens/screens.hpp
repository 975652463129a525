// Every screen of the game, by the function that makes it.
#pragma once

#include "client/view/game/online_game.hpp"
#include "client/view/ui/menu.hpp"

namespace snake::view {

ScreenPtr title_screen(App& app);
ScreenPtr help_screen(App& app);
ScreenPtr settings_screen(App& app);

// The screen that `next` makes. A player who has no name yet is asked for one first.
ScreenPtr after_naming(App& app, std::function<ScreenPtr()> next);

// Shows the name that others will see, and leads to the setting.
Row name_row(App& app);

// The rows that choose the mode and the bots' strength of solo and hosted games.
Row mode_row(App& app);
Row bots_row(App& app);

// Starts a server for this player alone. Throws std::runtime_error with a sentence.
Destination solo_destination(App& app);

ScreenPtr host_screen(App& app);
ScreenPtr join_screen(App& app);

// A server's rooms. Choosing one replaces `replaced`, which is the game being left, or else this screen.
ScreenPtr rooms_screen(App& app, Destination destination, const Screen* replaced = nullptr);

ScreenPtr game_screen(App& app, Destination destination);

// `game` and its `online` lie below these in the stack, and so outlive them.
ScreenPtr game_menu_screen(App& app, const Screen& game, OnlineGame& online);
ScreenPtr scores_screen(App& app, OnlineGame& online, Mode mode);

// The leaderboard of this player's solo and hosted games. Throws as solo_destination does.
ScreenPtr local_scores_screen(App& app);

// For a game that ended without the player leaving: the reason, or a question such as the password.
ScreenPtr ending_screen(App& app, Destination destination, Ending ending);

ScreenPtr replays_screen(App& app);

// Throws std::runtime_error with a sentence that names the file.
ScreenPtr replay_screen(App& app, const std::filesystem::path& file);

// Opens the screen that `make` returns, or tells the player why it threw.
void try_to_open(App& app, const std::function<ScreenPtr()>& make);

}  // namespace snake::view
