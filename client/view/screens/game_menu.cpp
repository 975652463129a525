// The menu over a game, with the standings and the questions that it asks before a game or a cup is ended.
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

// The page with a row to go back, and the room's standings as its panel.
ScreenPtr beside_standings(RoomScreen& room, Page page) {
    return menu_screen(room.app, [&stay = room.stay, page = std::move(page)](MenuScreen& menu) {
        Page shown = page;
        shown.rows.insert(shown.rows.begin(), menu.back_row());
        if (stay.room() != nullptr && !stay.room()->roster.empty())
            shown.panel = [&](Canvas& canvas, Rect area) {
                draw_standings(canvas, area, *stay.room(), seats_here(stay.frame()));
            };
        return shown;
    });
}

ScreenPtr standings_screen(RoomScreen& room) {
    const std::string text = room.stay.room()->cup ? tr("Points in this cup. The rest counts since this room opened.")
                                                   : tr("Matches and rounds won, and kills, since this room opened.");
    return beside_standings(room, {tr("STANDINGS"), text});
}

ScreenPtr cup_question_screen(RoomScreen& room, std::function<void()> end) {
    return beside_standings(room, {tr("END THIS CUP?"),
                                   tr("Nobody wins it, and its points are lost."),
                                   {{.label = tr("END IT"), .activate = std::move(end)}}});
}

class GameMenuScreen : public MenuScreen {
public:
    GameMenuScreen(RoomScreen& room, bool swipe_steers)
        : MenuScreen{room.app, room.stay.alone() ? 100 : 140}, room_{room}, swipe_steers_{swipe_steers} {}

    void on_swipe(Direction direction) override {
        if (!swipe_steers_) return;
        back();
        stay_.client().press(direction);
    }

private:
    Page page() override {
        Page shown{stay_.client().paused() ? tr("PAUSED") : tr("MENU")};
        std::vector<Row>& rows = shown.rows;
        rows.push_back(back_row(stands_still() ? tr("BACK") : tr("PLAY ON")));
        const bool leads = stay_.leads() && !stay_.waiting();
        if (!stay_.alone() && (leads || (stay_.party() == nullptr && stay_.client().paused()))) add_pause_row(rows);
        if (leads) {
            rows.push_back(order_row(tr("RESTART THE MATCH"), PartyCommand::Action::start));
            rows.push_back(order_row(tr("TO THE LOBBY"), PartyCommand::Action::lobby));
        }
        if (!stay_.alone()) add_company(shown);
        if (stay_.alone() && stay_.party() == nullptr)
            rows.push_back({.label = tr("START AGAIN"), .activate = [this] { room_.start_again(); }});
        if (!stay_.plays_daily()) add_room_rows(rows);
        rows.push_back(row_to(app(), tr("SETTINGS"), "", [this] { return settings_screen(app()); }));
        const auto leave = [this] { room_.leave(); };
        const auto ask_first = [this, leave] { return end_question_screen(room_, leave); };
        rows.push_back(stay_.server().hosted() == nullptr ? Row{.label = tr("LEAVE"), .activate = leave}
                                                          : row_to(app(), tr("END THE GAME"), "", ask_first));
        return shown;
    }

    // True if closing the menu does not bring play back. In solo play it does, since the menu is what pauses.
    [[nodiscard]] bool stands_still() const { return stay_.waiting() || (stay_.client().paused() && !stay_.alone()); }

    // It asks first if the order would cut a cup short.
    Row order_row(const std::string& label, PartyCommand::Action action) {
        const auto order = [this, action] {
            stay_.client().command({action});
            back();
        };
        const std::optional<CupState>& cup = stay_.room()->cup;
        if (!cup || cup->played == 0 || cup->played == cup->rounds.size()) return {.label = label, .activate = order};
        return row_to(app(), label, "", [this, order] { return cup_question_screen(room_, order); });
    }

    void add_pause_row(std::vector<Row>& rows) {
        const bool paused = stay_.client().paused();
        const auto toggle = [this, paused] {
            stay_.client().set_paused(!paused);
            back();
        };
        rows.push_back({.label = paused ? tr("END THE PAUSE") : tr("PAUSE"), .activate = toggle});
    }

    void add_company(Page& shown) {
        add_chat_rows(shown.rows, room_, &line_, [this] { back(); });
        shown.text = stands_still() ? "" : tr("The game goes on.");
        add_invitation(app(), shown, stay_);
        const bool pad = stay_.role() == ScreenRole::pad;
        if ((app().touch_screen() || pad) && !watches(stay_.role())) {
            const auto toggle = [this, pad](int /*step*/) {
                swipe_steers_ = false;  // the player is looking at the phone after all
                stay_.set_pad(!pad);
            };
            // Translators: As a pad it only steers, while its player watches the big screen. Or it shows the board.
            shown.rows.push_back({.label = tr("THIS PHONE"),
                                  .value = pad ? tr("this phone|pad") : tr("this phone|board"),
                                  .adjust = toggle});
        }
        shown.rows.push_back(row_to(app(), tr("PEOPLE"), "", [this] { return people_screen(room_); }));
    }

    void add_room_rows(std::vector<Row>& rows) {
        const Mode mode = stay_.frame().world->setup.mode;
        const bool party = stay_.party() != nullptr;
        if (stay_.room() != nullptr)
            rows.push_back(row_to(app(), tr("STANDINGS"), "", [this] { return standings_screen(room_); }));
        if (!traits_of(mode).solo() && !watches(stay_.role())) rows.push_back(companions_row(room_));
        add_last_round_row(rows, app());
        if (stay_.server().remote() != nullptr || (!party && app().platform().can_search()))
            rows.push_back(row_to(app(), tr("CHANGE ROOM"), "",
                                  [this] { return rooms_screen(app(), stay_.destination(), &room_); }));
        if (!party)
            rows.push_back(row_to(app(), tr("LEADERBOARD"), "",
                                  [this, mode] { return scores_screen(app(), stay_.server(), {.mode = mode}); }));
    }

    RoomScreen& room_;
    Stay& stay_ = room_.stay;
    bool swipe_steers_;
    std::string line_;
};

}  // namespace

ScreenPtr game_menu_screen(RoomScreen& room, bool swipe_steers) {
    return std::make_unique<GameMenuScreen>(room, swipe_steers);
}

ScreenPtr end_question_screen(RoomScreen& room, std::function<void()> end) {
    return beside_standings(room, {tr("END THE GAME?"),
                                   tr("It ends for everyone. Your guests are shown the standings."),
                                   {{.label = tr("END IT"), .activate = std::move(end)}}});
}

}  // namespace snake::view
