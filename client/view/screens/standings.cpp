// A room's standings, also beside the questions that come before a game or a cup is ended.
#include "client/view/endings/results.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class StandingsScreen : public MenuScreen {
public:
    StandingsScreen(App& app, OnlineGame& online, Page page)
        : MenuScreen{app}, online_{&online}, page_{std::move(page)} {}

private:
    Page page() override {
        Page shown = page_;
        shown.rows.insert(shown.rows.begin(), back_row());
        if (const RoomState* room = online_->room(); room != nullptr && !room->tally.empty()) {
            shown.panel = [this, room](Canvas& canvas, Rect area) {
                draw_standings(canvas, area, room->tally, online_->names_here());
            };
        }
        return shown;
    }

    OnlineGame* online_;
    Page page_;
};

}  // namespace

ScreenPtr standings_screen(App& app, OnlineGame& online) {
    return std::make_unique<StandingsScreen>(
        app, online, Page{"STANDINGS", "Matches and rounds won, and kills, since this room opened."});
}

ScreenPtr end_question_screen(App& app, OnlineGame& online, std::function<void()> end) {
    return std::make_unique<StandingsScreen>(app, online,
                                             Page{"END THE GAME?",
                                                  "It ends for everyone. Your guests are shown the standings.",
                                                  {{.label = "END IT", .activate = std::move(end)}}});
}

ScreenPtr cup_question_screen(App& app, OnlineGame& online, std::function<void()> end) {
    return std::make_unique<StandingsScreen>(app, online,
                                             Page{"END THIS CUP?",
                                                  "Nobody wins it, and its points are lost.",
                                                  {{.label = "END IT", .activate = std::move(end)}}});
}

}  // namespace snake::view
