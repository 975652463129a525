// The podium, as a player sees it: with the chat and a rematch.
#include "client/view/endings/podium.hpp"

#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

class PodiumScreen : public MenuScreen {
public:
    explicit PodiumScreen(RoomScreen& room) : MenuScreen{room.app}, room_{room} {}

    void update(Time /*now*/, Duration elapsed) override {
        const std::vector<Sound> sounds = podium_.advance(elapsed);
        if (!stay_.is_pad()) app().play(sounds);  // the big screen plays them, and phones would be out of time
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
        room_.view.feed().draw(canvas, right, right.height * 2 / 3);
        podium_.draw_awards(canvas, right);
    }

private:
    Page page() override {
        Page shown{podium_.title(), podium_.verdict()};
        const bool party = stay_.party() != nullptr;
        if (party) shown.rows.push_back(start_row(stay_, tr("REMATCH"), tr("REMATCH")));
        if (!party) shown.text = joined({shown.text, tr("The next begins by itself.")}, " ");
        shown.rows.push_back(back_row(party ? tr("TO THE LOBBY") : tr("BACK")));
        const bool cramped = app().touch_screen();  // the phrases' screen has the field too
        add_chat_rows(shown.rows, room_, cramped ? nullptr : &line_);
        return shown;
    }

    RoomScreen& room_;
    Stay& stay_ = room_.stay;
    Podium podium_{*stay_.room(), seats_here(stay_.frame())};
    std::string line_;
};

}  // namespace

ScreenPtr podium_screen(RoomScreen& room) { return std::make_unique<PodiumScreen>(room); }

}  // namespace snake::view
