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
        const Destination& destination = online_->destination();
        const World* world = online_->client()->world();
        const Mode mode = world != nullptr ? world->setup.mode : Mode::arena;
        const auto send = [this] {
            if (!line_.empty()) online_->client()->say(line_);
            back();
        };
        Page shown{online_->client()->paused() ? "PAUSED" : "MENU"};
        shown.rows = {
            back_row("PLAY ON"),
            {.label = "CHANGE ROOM",
             .activate = [this] { app().open(rooms_screen(app(), online_->destination(), game_)); }},
            {.label = "LEADERBOARD", .activate = [this, mode] { app().open(scores_screen(app(), *online_, mode)); }},
            {.label = "SETTINGS", .activate = [this] { app().open(settings_screen(app())); }},
            {.label = "LEAVE", .activate = [this] { app().close(*game_); }}};
        if (destination.solo()) {
            if (app().platform().browser) shown.rows.erase(shown.rows.begin() + 1);  // the title chooses the mode
            return shown;
        }

        shown.rows.insert(shown.rows.begin() + 1,
                          {.label = "SAY", .activate = send, .field = field_of(line_, max_chat_characters)});
        shown.text = "The game goes on. Friends can join at";
        add_invitation(app(), shown, invitation_to(app(), *online_), 2);
        if (const std::optional<LocalServer>& server = destination.local) {
            shown.rows.back().label = "END THE GAME";
            shown.rows.insert(shown.rows.begin() + 3,
                              internet_row(server->status().wants_internet, server->open_to_internet));
        }
        return shown;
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
