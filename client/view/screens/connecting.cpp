// Waiting for a server: before it has let the player in, and when it has fallen silent.
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

constexpr std::string_view still_trying = " Still trying…";

class UnreachableScreen : public MenuScreen {
public:
    UnreachableScreen(App& app, const Screen& game, OnlineGame& online)
        : MenuScreen{app}, game_{&game}, online_{&online} {}

    void update(Time /*now*/, Duration /*elapsed*/) override {
        if (online_->client()->state() != ConnectionState::lost) back();
    }

    void draw(Canvas& canvas) override { draw_dialog(canvas, 110); }
    [[nodiscard]] bool overlays() const override { return true; }

private:
    Page page() override {
        return {"NO ANSWER",
                std::string{server_gone}.append(still_trying),
                {back_row("KEEP WAITING"), {.label = "LEAVE", .activate = [this] { app().close(*game_); }}}};
    }

    const Screen* game_;
    OnlineGame* online_;
};

}  // namespace

ScreenPtr unreachable_screen(App& app, const Screen& game, OnlineGame& online) {
    return std::make_unique<UnreachableScreen>(app, game, online);
}

void draw_connecting(Canvas& canvas, const Destination& destination, bool overdue, std::function<void()> cancel) {
    const Palette& palette = canvas.palette();
    const int unit = canvas.unit();
    const int width = std::min(canvas.area().width - (8 * unit), 24 * canvas.line_height());
    std::string text = destination.local ? "" : destination.address;
    if (overdue) text.append("\n").append(server_gone).append(still_trying);
    Rect area =
        canvas.area().centred({width, (24 * unit) + canvas.paragraph_height(text, width) + canvas.row_height()});
    canvas.dot_text(area.cut_top(20 * unit), destination.local ? "STARTING" : "CONNECTING", Type::large, palette.ink,
                    Align::centre);
    canvas.button(area.cut_bottom(canvas.row_height()).centred({width / 2, canvas.row_height()}), "CANCEL",
                  std::move(cancel));
    canvas.paragraph(area, text, palette.ink, Align::centre);
}

}  // namespace snake::view
