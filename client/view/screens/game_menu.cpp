#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class GameMenuScreen : public MenuScreen {
public:
    GameMenuScreen(App& app, const Screen& game, OnlineGame& online)
        : MenuScreen{app}, game_{&game}, online_{&online} {}

    void draw(Canvas& canvas) override { draw_dialog(canvas, 100); }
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
        if (!destination.solo()) shown.text = "The game goes on meanwhile.";
        if (!destination.invitation.empty())
            shown.text += "\nFriends can join at " + destination.invitation + ". Leaving ends it for them.";
        shown.rows = {
            back_row("PLAY ON"),
            {.label = "CHANGE ROOM",
             .activate = [this] { app().open(rooms_screen(app(), online_->destination(), game_)); }},
            {.label = "LEADERBOARD", .activate = [this, mode] { app().open(scores_screen(app(), *online_, mode)); }},
            {.label = "SETTINGS", .activate = [this] { app().open(settings_screen(app())); }},
            {.label = "LEAVE", .activate = [this] { app().close(*game_); }}};
        if (!destination.solo()) {
            shown.rows.insert(shown.rows.begin() + 1,
                              {.label = "SAY", .activate = send, .field = field_of(line_, max_chat_characters)});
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
