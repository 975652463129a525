// The screens that need no room under them, each by the function that makes it. room.hpp has the rest.
#pragma once

#include "client/view/stay/destination.hpp"
#include "client/view/ui/menu.hpp"
#include "client/view/words/notice.hpp"

namespace snake::view {

ScreenPtr title_screen(App& app);
ScreenPtr more_screen(App& app);
ScreenPtr help_screen(App& app);
ScreenPtr settings_screen(App& app);
ScreenPtr join_screen(App& app);
ScreenPtr replays_screen(App& app);
ScreenPtr scores_screen(App& app, GameServer server, AskScores wanted);

// A server's rooms. Choosing one replaces `replaced`, which is the room being left, or else this screen.
ScreenPtr rooms_screen(App& app, Destination destination, const Screen* replaced = nullptr);

ScreenPtr room_screen(App& app, Destination destination);

// Where a link leads: to a replay, the daily, a big screen, a question about its damaged code, or a room. A room or a
// role that `to` already has comes first.
ScreenPtr link_screen(App& app, Destination to, const ServerAddress& link);

// False if it names no more than a server.
bool leads_somewhere(const ServerAddress& link);

// The screen that `next` makes. A player who has no name yet is asked for one first.
ScreenPtr after_naming(App& app, std::function<ScreenPtr()> next);

// These three start a server in this program, and throw std::runtime_error with a sentence if they cannot. The last
// listens for friends on the port of the settings.
GameServer solo_server(App& app);
Destination solo_destination(App& app);
Destination hosted_party_destination(App& app, const std::string& password);

// A mixed cup. If the leader unmixes it, it has the mode of solo play.
PartyOptions first_party_options(const App& app);

// The server that sent the page. None in the window.
std::optional<GameServer> home_server(const App& app);

// That one if there is one, and otherwise a solo server, which has the scores of this device.
GameServer scores_server(App& app);

// On the page's server, or hosted by the window. Failing that, the party is for this screen only, and says so.
ScreenPtr new_party_screen(App& app);
ScreenPtr new_big_screen(App& app);

// An attempt at today's board, on that server if it is another program's and has one, or on the page's, and else alone.
// A race is run on its own board, alone if that has passed.
ScreenPtr new_daily_screen(App& app, std::optional<GameServer> server = {}, std::optional<Race> race = {});

// How the player stands in the daily. With a `score`, of an attempt that has just been `played`.
ScreenPtr daily_screen(App& app, Destination played, std::optional<std::uint32_t> score = {});

// Until there is a world. An `overdue` server is said to be out of reach.
void draw_connecting(Canvas& canvas, const GameServer& server, bool overdue, std::function<void()> cancel);

// Fetches a replay by its name, and plays it following the person with that short identity.
ScreenPtr server_replay_screen(App& app, GameServer server, std::string name, std::string follow = {});

// Fetches a daily's replay, and races its ghost.
ScreenPtr race_screen(App& app, GameServer server, std::string name);

// Throws std::runtime_error with a sentence that names the file.
ScreenPtr replay_screen(App& app, const std::filesystem::path& file);

// Adds a row that plays the last round again, if one has been played since the program started.
void add_last_round_row(std::vector<Row>& rows, App& app);

// Makes the screen that tries once more.
using Retry = std::function<ScreenPtr(App&, Destination)>;

// For a game that ended without the player leaving: the reason, or a question such as the password.
ScreenPtr ending_screen(App& app, Destination destination, const Ending& ending, const RoomState& standings = {},
                        const Retry& again = room_screen);
ScreenPtr code_question_screen(App& app, Destination destination, std::string why);

// True if the player can mend it there and then: with a password, another name, or trust in a new key.
bool is_answerable(const Ending& ending);

// False where asking for the same again would only get the same answer.
bool may_pass(const Ending& ending, const Destination& destination);

// The ending in words. On a page, where the player has typed no address, it does not advise checking one.
std::string sentence_for(const App& app, const Ending& ending);

// A row that steps a setting through `options`, and wraps at the ends. `value` is its present one in words.
template <class T>
Row setting_row(App& app, const std::string& label, const std::string& hint, const std::string& value,
                T ClientSettings::* setting, const auto& options) {
    const auto adjust = [&app, setting, options](int step) {
        app.set(setting, cycled(options, app.settings().*setting, step));
    };
    return {.label = label, .value = value, .hint = hint, .adjust = adjust};
}

// The colour that the first player asks for, and a player's guard.
Row colour_row(App& app);
Row guard_row(App& app, Slot slot = 0);

// As in "WASD", on the player's own keyboard.
std::string label_of(const App& app, const Controller& controller);

// As in "Up Left Down Right": the first player's first or second keys.
std::string steering_keys(const App& app, std::size_t set);

// Gives the new player a slot and a name, or says that the screen is full.
void add_companion(App& app, Lineup& lineup, const Controller& controller);

}  // namespace snake::view
