#include "client/view/hud/layout.hpp"

#include "client/view/board/plotter.hpp"
#include "shared/game/setup.hpp"

namespace snake::view {
namespace {

int hud_height(const Canvas& canvas) {
    return canvas.line_height() + (dot_font_height * canvas.pitch(Type::medium)) + (2 * canvas.unit());
}

GameLayout with_sidebar(const Canvas& canvas, int controls_height) {
    const int unit = canvas.unit();
    const int usual_board = Setup{}.width * dots_per_cell * unit;
    GameLayout layout{.board = canvas.area()};
    const int width = std::clamp(layout.board.width - usual_board, 48 * unit, 64 * unit);
    layout.scores = layout.board.cut_right(width).inset(2 * unit, 0);
    layout.heading = layout.scores.cut_top(hud_height(canvas));
    layout.status = layout.scores.cut_bottom(canvas.row_height());
    layout.controls = layout.scores.cut_bottom(controls_height);
    layout.hud = layout.board.cut_top(hud_height(canvas)).inset(layout.board.width / 32, 0);
    return layout;
}

// The height of the turned board when its floor covers half the screen. 0 if it would not fit in `room`.
int height_for_half(const Canvas& canvas, Point board, Point room) {
    const Point arena = arena_of(board);
    const Point floor = arena - (Point{2, 2} * dots_per_cell);
    for (int pitch = 1; floor.x > 0 && pitch * arena.y <= room.x && pitch * arena.x <= room.y; ++pitch) {
        if (2 * floor.x * floor.y * pitch * pitch >= canvas.area().width * canvas.area().height) return pitch * arena.x;
    }
    return 0;
}

GameLayout with_strips(const Canvas& canvas, int controls_height, Point board) {
    const int unit = canvas.unit();
    GameLayout layout{.board = canvas.area()};
    layout.hud = layout.board.cut_top(hud_height(canvas)).inset(2 * unit, 0);
    layout.status = layout.board.cut_bottom(std::max(canvas.row_height(), hud_height(canvas))).inset(2 * unit, 0);
    const int table_line = canvas.table_row_height();
    const int for_half = controls_height > 0 ? 0 : height_for_half(canvas, board, layout.board.size());
    if (layout.board.height - for_half < 2 * table_line) {
        layout.scores = layout.status.cut_left(layout.status.width * 11 / 20);
        return layout;
    }
    layout.map = layout.status.cut_left(26 * unit);
    layout.heading = layout.status.cut_left(layout.status.width * 2 / 5);
    layout.controls = layout.board.cut_bottom(controls_height).inset(2 * unit, 0);
    const int turned_board = (Setup{}.width - (2 * Board::ring)) * dots_per_cell * ((3 * unit + 1) / 4);
    const int spare = layout.board.height - std::max(turned_board, for_half);
    const int lines = controls_height > 0 ? 2 : std::clamp(spare / table_line, 2, 4);
    layout.feed = layout.board.cut_bottom(lines * table_line).inset(2 * unit, 0);
    layout.scores = layout.feed.cut_left(layout.feed.width * 9 / 20);
    layout.feed.cut_left(2 * unit);
    return layout;
}

}  // namespace

GameLayout lay_out_game(const Canvas& canvas, int controls_height, Point board) {
    return canvas.upright() ? with_strips(canvas, controls_height, board) : with_sidebar(canvas, controls_height);
}

GameLayout lay_out_big_screen(const Canvas& canvas, int controls_height, Point board) {
    const int unit = canvas.unit();
    const int narrowest = 27 * unit;
    const int strip = 10 * unit;
    const Point arena = arena_of(board);
    GameLayout layout{.board = canvas.area()};
    const int pitch = std::min((layout.board.width - narrowest) / arena.x, (layout.board.height - strip) / arena.y);
    layout.scores = layout.board.cut_right(std::min(layout.board.width - (pitch * arena.x), 56 * unit)).inset(unit, 0);
    layout.hud = layout.board.cut_top(strip).inset(unit, 0);
    layout.heading = layout.scores.cut_top(hud_height(canvas));
    layout.status = layout.scores.cut_bottom(canvas.row_height());
    layout.controls = layout.scores.cut_bottom(controls_height);
    return layout;
}

}  // namespace snake::view
