// Every screen of the game, by the function that makes it.
#pragma once

#include "client/view/hud/feed.hpp"
#include "client/view/stay/stay.hpp"
#include "client/view/ui/menu.hpp"

namespace snake::view {

ScreenPtr title_screen(App& app);
ScreenPtr more_screen(App& app);
ScreenPtr help_screen(App& app);
ScreenPtr settings_screen(App& app);

// The screen that `next` makes. A player who has no name yet is asked for one first.
ScreenPtr after_naming(App& app, std::function<ScreenPtr()> next);

// Shows the name that others will see, and leads to the setting.
Row name_row(App& app);

// Starts a server for this player alone. Throws std::runtime_error with a sentence.
Destination solo_destination(App& app);

// The same, with a party for the players at this screen.
Destination private_party_destination(App& app, std::vector<Companion> companions);

// The same, listening for friends on the port of the settings.
Destination hosted_party_destination(App& app, const std::string& password);

// Makes it a big screen's: of a new party unless it names a room, and hosted here unless it has an address. Throws as
// solo_destination does.
Destination as_big_screen(App& app, Destination destination);

// A new party's options, with the mode of solo play.
PartyOptions first_party_options(const App& app);

// As in "WASD", on the player's own keyboard.
std::string label_of(const App& app, const Controller& controller);

// So many more players, on the first key sets.
std::vector<Companion> keyboard_companions(const App& app, std::size_t count);

// Gives the new player a name, or says that the screen is full.
void add_companion(App& app, std::vector<Companion>& companions, const Controller& controller);

// Leads to a screen that adds, names and removes the other players at this one.
Row companions_row(App& app, OnlineGame& online);

// The server that sent the page. None in the window.
std::optional<Destination> home_destination(const App& app);

// On the page's server, or hosted by the window. Failing that, the party is for this screen only, and says so.
ScreenPtr new_party_screen(App& app);

// Today's board, on that server if it has one and else alone.
ScreenPtr new_daily_screen(App& app, const std::optional<Destination>& server);

ScreenPtr join_screen(App& app);

// A server's rooms. Choosing one replaces `replaced`, which is the game being left, or else this screen.
ScreenPtr rooms_screen(App& app, Destination destination, const Screen* replaced = nullptr);

ScreenPtr game_screen(App& app, Destination destination);

// What that screen shows until there is a world. An `overdue` server is said to be out of reach.
void draw_connecting(Canvas& canvas, const Destination& destination, bool overdue, std::function<void()> cancel);

// Says that a party's link cannot be read, and takes the code instead.
ScreenPtr damaged_link_screen(App& app, Destination destination);

// `game` and its `online` lie below these in the stack, and so outlive them.
ScreenPtr game_menu_screen(App& app, const Screen& game, OnlineGame& online);
ScreenPtr lobby_screen(App& app, const Screen& game, OnlineGame& online, const Feed& feed);
ScreenPtr podium_screen(App& app, OnlineGame& online, const Feed& feed);
ScreenPtr unreachable_screen(App& app, const Screen& game, OnlineGame& online);
ScreenPtr standings_screen(App& app, OnlineGame& online);

// Starts a party's next match, or for a guest asks for it.
Row rematch_row(OnlineGame& online);

// The first player's wish, and in a room the colour of each player here.
Row colour_row(App& app);
void add_colour_rows(std::vector<Row>& rows, App& app, const OnlineGame& online);

// Everyone in the room, and what can be done about each.
ScreenPtr people_screen(App& app, OnlineGame& online);

// Asks a host before `end` ends the game for everyone.
ScreenPtr end_question_screen(App& app, OnlineGame& online, std::function<void()> end);

// Asks a leader before `end` cuts a cup short.
ScreenPtr cup_question_screen(App& app, OnlineGame& online, std::function<void()> end);

// How the player stands after a round of `daily`.
ScreenPtr daily_screen(App& app, const Screen& game, OnlineGame& online, std::uint32_t score);

// The set phrases. `then` is called once something has been said.
ScreenPtr phrases_screen(App& app, OnlineGame& online, std::function<void()> then = {});

// Each adds only what the server allows. The second has a field for `line` too.
void add_phrases_row(std::vector<Row>& rows, App& app, OnlineGame& online, const std::function<void()>& then = {});
void add_chat_rows(std::vector<Row>& rows, App& app, OnlineGame& online, std::string& line,
                   const std::function<void()>& then = {});

// Replaces a solo game with a new one of the same mode.
void try_again(App& app, const Screen& game, OnlineGame& online);

ScreenPtr scores_screen(App& app, Destination server, AskScores wanted);

// True if the player can mend it there and then: with a password, another name, or trust in a new key.
bool is_answerable(const Ending& ending);

// The ending's own, but on a page without the advice to check an address, since a page has none.
std::string sentence_for(const App& app, const Ending& ending);

// For a game that ended without the player leaving: the reason, or a question such as the password. `again` makes the
// screen that tries once more.
ScreenPtr ending_screen(App& app, Destination destination, Ending ending, std::vector<TallyRow> standings = {},
                        std::function<ScreenPtr(App&, Destination)> again = game_screen);

// Fetches a replay by its name, and plays it following `player`.
ScreenPtr server_replay_screen(App& app, Destination server, std::string name, std::string follow = {});

// If a round has been played since the program started.
void add_last_round_row(std::vector<Row>& rows, App& app);

ScreenPtr replays_screen(App& app);

// Throws std::runtime_error with a sentence that names the file.
ScreenPtr replay_screen(App& app, const std::filesystem::path& file);

// Opens the screen that `make` returns, or tells the player why it threw.
void try_to_open(App& app, const std::function<ScreenPtr()>& make);

// A row that does so.
Row row_to(App& app, std::string label, std::string hint, ScreenPtr (*make)(App&));

}  // namespace snake::view
