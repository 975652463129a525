// A stay in a room, in the stack of screens. RoomScreen lies lowest and runs the stay. Once there is a world, the
// board, the pad or the big screen lies on it, and the lobby and the menus on that. It outlives them all.
#pragma once

#include "client/view/hud/network_panel.hpp"
#include "client/view/scene/game_view.hpp"
#include "client/view/scene/ghost.hpp"
#include "client/view/screens/announcer.hpp"
#include "client/view/screens/screens.hpp"
#include "client/view/stay/personal_bests.hpp"
#include "client/view/stay/stay.hpp"

namespace snake::view {

class PlayScreen;

class RoomScreen : public Screen {
public:
    RoomScreen(App& owner, Destination destination);
    RoomScreen(const RoomScreen&) = delete;
    RoomScreen& operator=(const RoomScreen&) = delete;
    ~RoomScreen() override;

    void update(Time now, Duration elapsed) override;
    void draw(Canvas& canvas) override;
    void on_key(const KeyPress& key) override;
    bool questions_quitting() override;
    bool takes_link(const ServerAddress& link) override;
    [[nodiscard]] bool prefers_night() const override { return view_of(stay.role()) != LinkView::board; }

    void leave() { app.close(*this); }

    // Replaces a solo game or a daily with a new one of the same mode.
    void start_again();

    // True if these keys or this pad had not been used in this room, and so may be a new player's.
    bool note_controller(const Controller& controller);

    [[nodiscard]] bool paused_by_itself() const { return auto_paused_at_.has_value(); }

    App& app;
    Stay stay;
    GameView view;
    PersonalBests bests{app};
    NetworkPanel network;
    std::optional<Ghost> ghost;

private:
    // An attempt at the daily. Its room would play round after round, so it is left when this one ends.
    struct Attempt {
        decltype(Welcome::session_id) session{};
        Tick began_at;
        std::uint32_t score = 0;
    };

    void end(const Ending& ending);
    void follow_link(Time now);
    void follow_role();
    void follow_waiting();
    void follow_scores();
    bool follow_daily();
    void announce_companions();
    void pause_when_unattended(Time now);

    std::string first_room_ = stay.destination().room_name();  // as asked for, which may be a party's old code
    Announcer announcer_{app, stay};
    PlayScreen* play_ = nullptr;
    bool as_pad_ = false;
    bool waiting_ = false;
    bool has_seen_play_ = false;
    bool lost_ = false;
    bool overdue_ = false;
    bool paused_ = false;
    std::optional<Attempt> attempt_;
    std::optional<Time> heard_at_;
    std::optional<Time> auto_paused_at_;
    std::array<std::string, max_screen_players> announced_;  // the controls of each slot
    std::vector<Controller> controllers_;
};

// If `swipe_steers`, a swipe closes the menu and turns the snake.
ScreenPtr game_menu_screen(RoomScreen& room, bool swipe_steers = false);
ScreenPtr lobby_screen(RoomScreen& room);
ScreenPtr podium_screen(RoomScreen& room);

// Everyone in the room, and what can be done about each.
ScreenPtr people_screen(RoomScreen& room);

// Asks a host before `end` ends the game for everyone.
ScreenPtr end_question_screen(RoomScreen& room, std::function<void()> end);

// The set phrases. `then` is called once something has been said.
ScreenPtr phrases_screen(RoomScreen& room, std::function<void()> then = {});

// As far as the server allows them: a field that edits `line`, unless that is null, and a way to the phrases.
void add_chat_rows(std::vector<Row>& rows, RoomScreen& room, std::string* line, const std::function<void()>& then = {});

// Starts a party's next match, or for a guest asks for it.
Row start_row(Stay& stay, std::string leaders_label, std::string guests_label);

// For a party's leader: the presets, and a way to all the options.
void add_option_rows(std::vector<Row>& rows, RoomScreen& room);

// As in "tron on pillars, fast speed, bots up to 4, first to 3".
std::string summary_of(const PartyOptions& options);

// In two columns if one is too short. If those are too, the last line counts the rest.
void draw_members(Canvas& canvas, Rect area, const Stay& stay, const std::vector<Member>& members);

// A choice of colour for each player here, unless there are teams.
void add_colour_rows(std::vector<Row>& rows, RoomScreen& room);

// Moves the member to another team, if there are teams and this screen may do so.
void add_team_row(std::vector<Row>& rows, Stay& stay, const Member& member, std::string label);

// As in "leader", "ready" or "away".
std::string status_of(const Stay& stay, const Member& member);

// Says so if a player here leads in another's place, and is otherwise empty.
std::string stand_in_note(const Stay& stay);

// Leads to a screen that adds, names and removes the other players at this one.
Row companions_row(RoomScreen& room);

}  // namespace snake::view
