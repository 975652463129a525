#include <set>

#include "client/view/scene/bot_game.hpp"
#include "client/view/scene/game_view.hpp"
#include "client/view/ui/gesture.hpp"
#include "client/view/ui/input.hpp"
#include "shared/game/placement.hpp"
#include "tests/view/fixtures.hpp"

namespace snake::view {
namespace {

// `#` is ink or the first seat's colour, `o` an eye, `.` unlit and `+` anything else.
std::string art_of(const Dots& dots, Rect area) {
    std::string art;
    for (int y = area.y; y < area.bottom(); ++y) {
        art += y == area.y ? "" : " ";
        for (int x = area.x; x < area.right(); ++x) {
            const Colour colour = dots.at({x, y});
            char sign = '+';
            if (colour == lcd_palette.ink || colour == lcd_palette.players[0]) sign = '#';
            if (colour == lcd_palette.light) sign = 'o';
            if (colour == lcd_palette.unlit) sign = '.';
            art += sign;
        }
    }
    return art;
}

}  // namespace

TEST_CASE("the player's snake is a solid band that fades into its next dot, and looks where it will turn") {
    Tableau game;
    constexpr Rect head{52, 39, 8, 4};
    CHECK(art_of(game.dots(), head) == "........ #####o#. #######. #####o#.");

    game.frame.snakes[0].head_fill = 0.625F;
    CHECK(art_of(game.dots(), head) == "........ ###o#+.. #####+.. ###o#+..");

    game.frame.snakes[0].head_fill = 1;
    game.frame.snakes[0].eyes = Direction::up;
    CHECK(art_of(game.dots(), head) == ".....#.. #######. ####o#o. #######.");
}

TEST_CASE("a snake fills its corners and crosses the board's edge") {
    Tableau game;
    game.frame.snakes[0].path = {cell_at(0, 0), cell_at(51, 0), cell_at(51, 1)};
    const Dots dots = game.dots();
    CHECK(art_of(dots, {203, 0, 5, 8}) == ".#### .#### .#### .###. .###. .###. .###. .....");
    CHECK(art_of(dots, {0, 0, 4, 3}) == "#o#. ###. #o#.");
}

TEST_CASE("no rival is solid, and the sixteen of a room all differ") {
    std::set<std::string> looks;
    Tableau game;
    game.frame.own.reset();
    for (SeatId seat; seat.value < 16; ++seat.value) {
        game.world.seats[seat.value] = {.taken = true, .colour = static_cast<ColourId>(seat.value % 3)};
        const Skin skin = skin_of(game.frame, seat, lcd_palette);
        std::string look;
        skin.pattern.for_each_dot([&](Point dot) { look += static_cast<char>('a' + (3 * dot.x) + dot.y); });
        CHECK(std::ssize(look) < 3 * skin.pattern.size().x);
        looks.insert(look + "/" + std::to_string(skin.colour.red) + "/" + std::to_string(skin.colour.blue));
    }
    CHECK(looks.size() == 16);
}

TEST_CASE("teams differ by pattern, and only the snakes of this screen are solid") {
    Tableau game{{.teams = max_teams}};
    const auto pattern_of = [&](std::uint16_t seat, std::uint8_t team) {
        game.world.seats[seat].team = team;
        std::string dots;
        const Sprite pattern = skin_of(game.frame, SeatId{seat}, lcd_palette).pattern;
        for (int dot = 0; dot < 3 * 12; ++dot) dots += pattern.lit(dot / 3 % pattern.size().x, dot % 3) ? '#' : '.';
        return dots;
    };
    std::set<std::string> patterns{pattern_of(0, 0)};
    for (std::uint8_t team = 0; team < max_teams; ++team) {
        patterns.insert(pattern_of(1, team));
        CHECK(pattern_of(1, team) == pattern_of(2, team));
    }
    CHECK(patterns.size() == 1 + max_teams);
    game.frame.companions = {SeatId{1}};
    CHECK(pattern_of(1, 1) == pattern_of(0, 0));
}

TEST_CASE("an inner wall is not drawn as a solid band") {
    Tableau game;
    for (int x = 20; x < 23; ++x) place_wall(game.world, cell_at(x, 20));
    const Dots dots = game.dots();
    const Point middle = centre_of(cell_at(21, 20));
    CHECK(dots.at(middle) == lcd_palette.wall);
    CHECK(dots.at(middle + Point{2, 0}).green > 2 * lcd_palette.wall.green - 10);
    CHECK(dots.at(middle + Point{2, 0}) != lcd_palette.unlit);
}

TEST_CASE("match point names all who need one more win") {
    RoomState room{.wins_needed = 3};
    for (const auto& [name, wins] : {std::pair{"Mo", 2U}, {"Kaa", 1U}, {"Zoë", 2U}})
        room.roster.push_back({.name = name, .seat = SeatId{}, .score = {wins}});
    CHECK(match_point_of(&room) == "Match point: " + isolate("Mo") + ", " + isolate("Zoë"));
    room.teams = {{0}, {2}};
    CHECK(match_point_of(&room) == "Match point: " + isolate("Blue team"));
    room.champions = {{.team = 1}};
    CHECK(match_point_of(&room).empty());
}

TEST_CASE("a dead snake dissolves tail first") {
    Tableau game;
    game.frame.remains = {{SeatId{0}, game.frame.snakes[0].path}};
    game.frame.snakes.clear();
    BoardView view{1};
    const auto gone = [](const Picture& picture, int x) {
        return art_of(picture.board.dots, {4 * x, 40, 3, 3}) == "... ... ...";
    };
    Picture picture = game.draw(view);
    game.frame.remains.clear();
    CHECK_FALSE(gone(picture, 10));
    for (int tick = 0; tick < dissolve_ticks / 2; ++tick) picture = game.draw(view);
    CHECK(gone(picture, 10));
    CHECK_FALSE(gone(picture, 14));
    for (int tick = 0; tick < dissolve_ticks / 2; ++tick) picture = game.draw(view);
    CHECK(gone(picture, 14));
}

TEST_CASE("a death marks its cell, and keeps a shadow of the killer after that has moved on") {
    Tableau game;
    const Cell struck = game.frame.snakes[1].path[2];
    game.frame.remains = {{SeatId{0}, game.frame.snakes[0].path, Impact{struck, Cause::ran_into, SeatId{1}}}};
    game.frame.snakes.erase(game.frame.snakes.begin());
    BoardView view{1};
    Picture picture = game.draw(view, GlitchStrength::off);
    game.frame.remains.clear();
    game.frame.snakes.clear();
    const auto dot_at = [&](Cell cell) { return picture.board.dots.at(centre_of(cell)); };

    for (int tick = 0; tick < crash_ticks / 2; ++tick) picture = game.draw(view, GlitchStrength::off);
    CHECK(dot_at(struck) == lcd_palette.light);
    CHECK(picture.board.dots.at(centre_of(struck) + Point{0, 2}) == lcd_palette.alarm);
    CHECK(dot_at(cell_at(14, 15)) != lcd_palette.unlit);
    for (int tick = 0; tick < crash_ticks / 2; ++tick) picture = game.draw(view, GlitchStrength::off);
    CHECK(dot_at(struck) == lcd_palette.unlit);
    CHECK(dot_at(cell_at(14, 15)) == lcd_palette.unlit);
}

TEST_CASE("the names of players who start close together do not overlap") {
    Tableau game;
    game.frame.own.reset();
    game.frame.snakes[1].path = {cell_at(18, 10), cell_at(17, 10)};  // in the same row as the first
    for (DrawnSnake& snake : game.frame.snakes) {
        snake.state = SnakeState::starting;
        game.world.seats[snake.seat.value].name = "a rather long name";
    }
    Picture picture;
    Canvas canvas{picture, surface_of({1920, 1080})};
    BoardView view{1};
    view.draw(canvas, canvas.area(), game.frame, 0);
    NameTags{}.draw(canvas, view, game.frame, true);
    std::erase_if(picture.marks, [](const Mark& mark) { return mark.text.empty(); });
    REQUIRE(picture.marks.size() == 2);
    CHECK_FALSE(picture.marks[0].area.overlaps(picture.marks[1].area));
}

TEST_CASE("the path to be replayed is dotted") {
    Tableau game;
    game.frame.replay_path = {cell_at(15, 10), cell_at(16, 10)};
    CHECK(art_of(game.dots(), {60, 41, 7, 1}) == ".#.#.#.");
}

TEST_CASE("on a large board the camera centres the snake") {
    Tableau game{{.width = 400, .height = 250}};
    game.frame.snakes[0].path = {cell_at(100, 80), cell_at(99, 80)};
    BoardView view{1};
    const Picture picture = game.draw(view);
    CHECK_FALSE(view.shows_all());
    const Point off = view.pixel_of(picture.board, game.world.board, head_position(game.frame.snakes[0])) -
                      picture.board.area.centre();
    CHECK(std::max(std::abs(off.x), std::abs(off.y)) <= picture.board.pitch);
}

TEST_CASE("a game draws inside the window at any size and scale") {
    Rng rng{9};
    for (const Mode mode : all_modes) {
        const auto side = [&] { return static_cast<std::uint16_t>(rng.between(min_side, 120)); };
        BotGame game{complete({.mode = mode, .width = side(), .height = side(), .seats = 8}), 1};
        GameView view{1};
        for (int frame_number = 0; frame_number < 60; ++frame_number) {
            Frame& frame = game.advance(7 * one_tick);
            frame.own = SeatId{0};
            const ClientSettings settings{.scale = rng.chance(50) ? 0 : rng.between(1, largest_scale)};
            view.advance(frame, one_tick, settings);
            Picture picture;
            Canvas canvas{picture, surface_of({rng.between(smallest_side, 2600), rng.between(smallest_side, 1500)})};
            view.draw(canvas, view.begin(canvas), frame, {.room = "room", .hi_score = 0}, settings);

            const DotLayer& layer = picture.board;
            const Point spare = (layer.dots.size() * layer.pitch) - layer.scroll - layer.area.size();
            CHECK(std::min(spare.x, spare.y) >= 0);
            CHECK((layer.area.right() <= picture.size.x && layer.area.bottom() <= picture.size.y));
        }
    }
}

TEST_CASE("the usual board is whole and fills most of a small window, and its text is drawn dot for dot") {
    for (const Point size : {Point{960, 540}, Point{1280, 720}, Point{1920, 1080}, Point{1024, 768}}) {
        const Tableau game;
        const ClientSettings settings;
        GameView view{1};
        view.advance(game.frame, one_tick, settings);
        Picture picture;
        Canvas canvas{picture, surface_of(size)};
        view.draw(canvas, view.begin(canvas), game.frame, {.room = "room"}, settings);
        const Rect board = picture.board.area;
        CAPTURE(size.x);
        CHECK(board.width >= (52 - (2 * Board::ring)) * dots_per_cell * picture.board.pitch);
        CHECK(2 * board.width * board.height > size.x * size.y);
        for (const Mark& mark : picture.marks) CHECK((mark.text.empty() || mark.area.height % glyph_height == 0));
    }
}

TEST_CASE("a swipe steers before the finger lifts, and swipes chain") {
    Gesture finger{{100, 100}, 2};
    CHECK(finger.move_to({110, 102}) == std::nullopt);
    CHECK(finger.is_tap());
    CHECK(finger.move_to({126, 104}) == Direction::right);
    CHECK(finger.move_to({160, 110}) == std::nullopt);
    CHECK(finger.move_to({185, 138}) == std::nullopt);  // a slant
    CHECK(finger.move_to({187, 170}) == Direction::down);
    CHECK_FALSE(finger.is_tap());
}

TEST_CASE("text wraps at spaces, and is cut between characters") {
    Picture picture;
    Canvas canvas{picture, surface_of({1280, 720})};
    Rect area{0, 0, 72, 200};
    canvas.paragraph(area, "Привет to you\nabcdefghijkl\nへびがいる。", {});
    canvas.text({0, 0, 24, 20}, "Łukasz", {});
    CHECK(picture.transcript == "Привет to\nyou\nabcdefghi\njkl\nへびがい\nる。\nŁuka…\n");
}

TEST_CASE("chat in a narrow column shrinks to keep a word whole, and splits only one that fits at no size") {
    const auto shown = [](const std::string& text) {
        const Tableau game;
        Feed feed;
        feed.say(game.frame, text, "one");
        Picture picture;
        Canvas canvas{picture, surface_of({1920, 1080})};
        Rect column{0, 0, 175, 1000};
        feed.draw(canvas, column);
        CHECK(canvas.cut_text().empty());
        return picture;
    };
    CHECK(shown("well done").marks.back().area.height == 32);
    for (const char* word : {"unbelievable", "congratulations"})
        CHECK(shown(std::string{"well, "} + word + " to you").transcript.find(word) != std::string::npos);
    CHECK(shown(std::string(40, 'a')).marks.back().area.height == 32);
}

TEST_CASE("typing is limited and erased by characters, not bytes") {
    std::string line;
    for (const char* typed : {"蛇", " ", "e", "\u0308", "\u202E", "Ł", "x"}) append_text(line, typed, 4);
    CHECK(line == "蛇 ëŁ");
    line = "aq\u0308";
    erase_character(line);
    CHECK(line == "a");
    erase_character(line);
    erase_character(line);
    CHECK(line.empty());
}

}  // namespace snake::view
