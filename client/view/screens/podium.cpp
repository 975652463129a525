// The podium, as a player sees it: with the chat and a rematch.
#include "client/view/endings/podium.hpp"

#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class PodiumScreen : public MenuScreen {
public:
    PodiumScreen(App& app, OnlineGame& online, const Feed& feed)
        : MenuScreen{app}, online_{&online}, feed_{&feed}, podium_{*online.room(), online.names_here()} {}

    void update(Time /*now*/, Duration elapsed) override {
        for (const Sound sound : podium_.advance(elapsed)) {
            if (!online_->is_pad()) app().play(sound);  // the big screen plays it, and phones would be out of time
        }
    }

    void draw(Canvas& canvas) override {
        const Page shown = page();
        const int gap = 2 * canvas.unit();
        podium_.draw_confetti(canvas);
        Rect left = draw_title(canvas, shown.title);
        Rect right = canvas.upright() ? Rect{} : left.cut_right((left.width / 2) - (2 * gap));
        if (!canvas.upright()) left.cut_right(3 * gap);
        canvas.with_large_text([&] { canvas.paragraph(left, shown.text, canvas.palette().ink); });
        Rect& under_rows = canvas.surface().touch && !canvas.upright() ? right : left;
        draw_rows(canvas, under_rows.cut_bottom(static_cast<int>(shown.rows.size()) * canvas.row_height()), shown.rows);
        under_rows.cut_bottom(gap);
        if (canvas.upright()) right = left.cut_bottom(left.height * 11 / 20);
        right.cut_top(gap);
        podium_.draw_steps(canvas, left);
        feed_->draw(canvas, right, right.height * 2 / 3);
        podium_.draw_awards(canvas, right);
    }

private:
    Page page() override {
        Page shown{podium_.title(), podium_.verdict()};
        const bool party = online_->party() != nullptr;
        if (party) shown.rows.push_back(rematch_row(*online_));
        if (!party) shown.text += " The next begins by itself.";
        shown.rows.push_back(back_row(party ? "TO THE LOBBY" : "BACK"));
        const bool cramped = app().touch_screen();  // the phrases' screen has the field too
        cramped ? add_phrases_row(shown.rows, app(), *online_) : add_chat_rows(shown.rows, app(), *online_, line_);
        return shown;
    }

    OnlineGame* online_;
    const Feed* feed_;
    Podium podium_;
    std::string line_;
};

}  // namespace

ScreenPtr podium_screen(App& app, OnlineGame& online, const Feed& feed) {
    return std::make_unique<PodiumScreen>(app, online, feed);
}

}  // namespace snake::view
