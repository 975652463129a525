// The board on an upright phone.
#include "client/view/scene/game_view.hpp"
#include "tests/view/fixtures.hpp"

namespace snake::view {
namespace {

Picture picture_on(const Surface& surface, GameView& view, const Frame& frame) {
    const ClientSettings settings{.glitches = GlitchStrength::off};
    view.advance(frame, std::chrono::seconds{5}, settings);
    Picture picture;
    Canvas canvas{picture, surface};
    view.draw(canvas, view.begin(canvas), frame, {.room = "room"}, settings);
    return picture;
}

// The box around every dot of that colour that can be seen, in pixels.
Rect extent_of(const Picture& picture, Colour colour) {
    const DotLayer& layer = picture.board;
    Point least = picture.size;
    Point most;
    for (int y = 0; y < layer.dots.size().y; ++y) {
        for (int x = 0; x < layer.dots.size().x; ++x) {
            const Point at = layer.area.corner() - layer.scroll + (Point{x, y} * layer.pitch);
            if (layer.dots.at({x, y}) != colour || !layer.area.contains(at)) continue;
            least = {std::min(least.x, at.x), std::min(least.y, at.y)};
            most = {std::max(most.x, at.x + layer.pitch), std::max(most.y, at.y + layer.pitch)};
        }
    }
    return {least.x, least.y, most.x - least.x, most.y - least.y};
}

}  // namespace

TEST_CASE("an upright phone shows all four walls of a wide board") {
    for (const Point css : {Point{360, 640}, Point{360, 560}, Point{390, 664}, Point{412, 915}, Point{320, 568}}) {
        for (const int density : {1, 2, 3}) {
            CAPTURE(css.y);
            CAPTURE(density);
            const Tableau game;
            GameView view{1};
            const Picture picture =
                picture_on(surface_of(css * density, static_cast<float>(density), true), view, game.frame);
            const Point walls{(4 * (32 - 4)) - 1, (4 * (52 - 4)) - 1};
            const Point seen = extent_of(picture, lcd_palette.wall).size();
            CHECK((seen.x < seen.y ? seen : transposed(seen)) == walls * picture.board.pitch);
        }
    }
}

TEST_CASE("a swipe moves the snake the same way in the picture, whichever way the phone is held") {
    for (const Point size : {Point{720, 1280}, Point{1280, 720}}) {
        for (const Direction swipe : all_directions) {
            Tableau game;
            GameView view{1};
            const auto snake_at = [&] {
                return extent_of(picture_on(surface_of(size, 2, true), view, game.frame), lcd_palette.players[0])
                    .centre();
            };
            const Point before = snake_at();
            for (Cell& cell : game.frame.snakes[0].path) cell = game.world.board.neighbour(cell, view.on_board(swipe));
            const Point moved = snake_at() - before;
            CHECK(Point{std::clamp(moved.x, -1, 1), std::clamp(moved.y, -1, 1)} == dot_towards(swipe));
            CHECK((view.on_board(swipe) == swipe) == (size.x > size.y));
        }
    }
}

TEST_CASE("on a turned board, a place's pixel shows its dot") {
    const Tableau game;
    BoardView view{1};
    view.advance(game.frame, game.frame.own, one_tick, GlitchStrength::off);
    Picture picture;
    Canvas canvas{picture, surface_of({720, 1280}, 2, true)};
    view.draw(canvas, {0, 100, 720, 980}, game.frame, 0);
    REQUIRE(view.turned());
    const DotLayer& layer = picture.board;
    const Point eye = view.pixel_of(layer, game.world.board, {57, 40}) - layer.area.corner() + layer.scroll;
    CHECK(layer.dots.at({eye.x / layer.pitch, eye.y / layer.pitch}) == lcd_palette.light);
}

}  // namespace snake::view
