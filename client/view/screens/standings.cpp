// A room's standings, also beside the questions that come before a game or a cup is ended.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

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

}  // namespace

ScreenPtr standings_screen(RoomScreen& room) {
    return beside_standings(
        room,
        {tr("STANDINGS"), room.stay.room()->cup ? tr("Points in this cup. The rest counts since this room opened.")
                                                : tr("Matches and rounds won, and kills, since this room opened.")});
}

ScreenPtr end_question_screen(RoomScreen& room, std::function<void()> end) {
    return beside_standings(room, {tr("END THE GAME?"),
                                   tr("It ends for everyone. Your guests are shown the standings."),
                                   {{.label = tr("END IT"), .activate = std::move(end)}}});
}

ScreenPtr cup_question_screen(RoomScreen& room, std::function<void()> end) {
    return beside_standings(room, {tr("END THIS CUP?"),
                                   tr("Nobody wins it, and its points are lost."),
                                   {{.label = tr("END IT"), .activate = std::move(end)}}});
}

}  // namespace snake::view
