#include "client/view/screens/invitation.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class GameMenuScreen : public MenuScreen {
public:
    GameMenuScreen(App& app, const Screen& game, OnlineGame& online)
        : MenuScreen{app}, game_{&game}, online_{&online} {}

    void draw(Canvas& canvas) override { draw_dialog(canvas, online_->destination().solo() ? 100 : 140); }
    [[nodiscard]] bool overlays() const override { return true; }

private:
    Page page() override {
        Page shown{online_->client()->paused() ? "PAUSED" : "MENU"};
        std::vector<Row>& rows = shown.rows;
        rows.push_back(back_row(stands_still() ? "BACK" : "PLAY ON"));
        if (online_->leads() && !online_->waiting()) add_leaders_rows(rows);
        if (!online_->destination().solo()) add_company(shown);
        add_room_rows(rows);
        rows.push_back({.label = "SETTINGS", .activate = [this] { app().open(settings_screen(app())); }});
        const auto leave = [this] { app().close(*game_); };
        if (online_->destination().hosted()) {
            rows.push_back({.label = "END THE GAME",
                            .activate = [this, leave] { app().open(end_question_screen(app(), *online_, leave)); }});
        } else {
            rows.push_back({.label = "LEAVE", .activate = leave});
        }
        return shown;
    }

    // True if closing the menu does not bring play back. In solo play it does, since the menu is what pauses.
    [[nodiscard]] bool stands_still() const {
        return online_->waiting() || (online_->client()->paused() && !online_->destination().solo());
    }

    Row order_row(const std::string& label, PartyCommand::Action action) {
        const auto order = [this, action] {
            online_->client()->command({action});
            back();
        };
        const std::optional<CupState>& cup = online_->room()->cup;
        if (!cup || cup->played == 0 || cup->played == cup->rounds.size()) return {.label = label, .activate = order};
        return {.label = label, .activate = [this, order] { app().open(cup_question_screen(app(), *online_, order)); }};
    }

    void add_leaders_rows(std::vector<Row>& rows) {
        if (!online_->destination().solo()) {  // where this menu pauses by itself
            const bool paused = online_->client()->paused();
            const auto toggle = [this, paused] {
                online_->client()->set_paused(!paused);
                back();
            };
            rows.push_back({.label = paused ? "END THE PAUSE" : "PAUSE", .activate = toggle});
        }
        rows.push_back(order_row("RESTART THE MATCH", PartyCommand::Action::start));
        rows.push_back(order_row("TO THE LOBBY", PartyCommand::Action::lobby));
    }

    void add_company(Page& shown) {
        add_chat_rows(shown.rows, app(), *online_, line_, [this] { back(); });
        shown.text = std::string{stands_still() ? "" : "The game goes on. "} + "Friends can join at";
        add_invitation(app(), shown, *online_, static_cast<int>(shown.rows.size()));
        const bool pad = online_->destination().view == LinkView::pad;
        if ((app().touch_screen() || pad) && !online_->destination().spectate) {
            shown.rows.push_back({.label = "THIS PHONE",
                                  .value = pad ? "pad" : "board",
                                  .adjust = [this, pad](int /*step*/) { online_->set_pad(!pad); }});
        }
        shown.rows.push_back({.label = "PEOPLE", .activate = [this] { app().open(people_screen(app(), *online_)); }});
    }

    void add_room_rows(std::vector<Row>& rows) {
        const Destination& destination = online_->destination();
        const Mode mode = online_->frame() != nullptr ? online_->frame()->world->setup.mode : Mode::arena;
        const bool party = online_->party() != nullptr;
        if (online_->room() != nullptr) {
            rows.push_back(
                {.label = "STANDINGS", .activate = [this] { app().open(standings_screen(app(), *online_)); }});
        }
        if (!traits_of(mode).dated && !destination.spectate) rows.push_back(companions_row(app(), *online_));
        add_last_round_row(rows, app());
        if (destination.solo() && !party) {
            rows.push_back({.label = "START AGAIN", .activate = [this] { try_again(app(), *game_, *online_); }});
        }
        if (!destination.local || (!party && app().platform().can_search())) {
            rows.push_back({.label = "CHANGE ROOM",
                            .activate = [this] { app().open(rooms_screen(app(), online_->destination(), game_)); }});
        }
        if (!party) {
            rows.push_back({.label = "LEADERBOARD", .activate = [this, mode] {
                                app().open(scores_screen(app(), online_->destination(), {.mode = mode}));
                            }});
        }
    }

    const Screen* game_;
    OnlineGame* online_;
    std::string line_;
};

}  // namespace

ScreenPtr game_menu_screen(App& app, const Screen& game, OnlineGame& online) {
    return std::make_unique<GameMenuScreen>(app, game, online);
}

}  // namespace snake::view
