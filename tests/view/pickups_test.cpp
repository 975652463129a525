// Pickups as a player sees, hears and feels them.
#include <set>

#include "client/view/board/pickup_view.hpp"
#include "client/view/hud/feed.hpp"
#include "client/view/hud/scoreboard.hpp"
#include "client/view/scene/cues.hpp"
#include "tests/view/fixtures.hpp"

namespace snake::view {
namespace {

// How many dots differ, further than `spared` dots from the player's head.
int dots_changed(const Dots& one, const Dots& other, int spared = 0, int furthest = 1000) {
    int changed = 0;
    for (int y = 0; y < one.size().y; ++y) {
        for (int x = 0; x < one.size().x; ++x) {
            const Point gap = Point{x, y} - centre_of({14, 10});
            const int squared = (gap.x * gap.x) + (gap.y * gap.y);
            const bool counts = squared >= spared * spared && squared <= furthest * furthest;
            changed += counts && one.at({x, y}) != other.at({x, y}) ? 1 : 0;
        }
    }
    return changed;
}

std::string transcript_of(const std::function<void(Canvas&)>& draw) {
    Picture picture;
    Canvas canvas{picture, surface_of({1280, 720})};
    draw(canvas);
    return picture.transcript;
}

}  // namespace

TEST_CASE("each kind of pickup looks different, and its outline says whom it hits") {
    Tableau game{{.pickups = true}};
    const Dots bare = game.dots();
    std::vector<Dots> seen{bare};
    std::set<std::pair<Hits, int>> outlines;
    for (const PickupKind kind : all_pickup_kinds) {
        game.world.pickups = {{kind, {30, 20}, Tick{300}}};
        CHECK(std::ranges::find(seen, game.dots()) == seen.end());
        outlines.emplace(traits_of(kind).hits, dots_changed(bare, seen.emplace_back(game.dots())));
    }
    CHECK(outlines.size() == 3);
}

TEST_CASE("an effect shows on its snake from the warning to its end, by the player's own clock") {
    Tableau game{{.pickups = true}};
    const Dots bare = game.dots();
    const auto words = [&] {
        return transcript_of([&](Canvas& canvas) { draw_own_effects(canvas, canvas.area(), game.frame); });
    };
    game.snake(0).effects = {{PickupKind::mirror, Tick{30}, Tick{150}}};
    CHECK(dots_changed(bare, game.dots(), 12, 14) > 40);
    CHECK(words() == "MIRROR\n");
    game.frame.snakes[0].lead = Ticks{30};
    CHECK(dots_changed(bare, game.dots(), 3, 5) > 15);
    game.frame.snakes[0].lead = Ticks{150};
    CHECK(game.dots() == bare);
    CHECK(words().empty());
}

TEST_CASE("static hides all but a few cells round the head, steadily with glitches off, and never a shared screen") {
    Tableau game{{.pickups = true}};
    BoardView view{1};
    const auto dots = [&](GlitchStrength strength) { return game.draw(view, strength).board.dots; };
    game.snake(0).effects = {{PickupKind::mirror, Tick{0}, Tick{150}}};
    const Dots clear = dots(GlitchStrength::off);
    const int most = clear.size().x * clear.size().y * 3 / 4;
    game.snake(0).effects.front().kind = PickupKind::static_noise;

    const Dots dimmed = dots(GlitchStrength::off);
    CHECK(dots_changed(clear, dimmed, 17) > most);
    CHECK(dots_changed(clear, dimmed, 12, 16) == 0);
    CHECK(dots(GlitchStrength::off) == dimmed);
    const Dots snow = dots(GlitchStrength::full);
    CHECK(dots_changed(clear, snow, 17) > most);
    CHECK(dots(GlitchStrength::full) != snow);

    game.frame.companions = {SeatId{1}};
    const Dots shared = dots(GlitchStrength::off);
    game.snake(0).effects.clear();
    CHECK(dots_changed(shared, dots(GlitchStrength::off), 17) == 0);
}

TEST_CASE("the feed says who took a pickup, the taker hears it, and those it hits hear a warning") {
    Tableau game{{.pickups = true}};
    game.world.seats[1].name = "Kaa";
    game.frame.events = {event::PickupTaken{SeatId{1}, PickupKind::mirror}};
    Feed feed;
    feed.advance(game.frame, SeatId{0}, one_tick);
    const std::string said = transcript_of([&](Canvas& canvas) {
        Rect column = canvas.area();
        feed.draw(canvas, column);
    });
    CHECK(said.find("Kaa") < said.find(" mirrored the rest"));
    CHECK(Cues{}.hear(game.frame, SeatId{1}) == std::vector{Sound::pickup});
    CHECK(Cues{}.hear(game.frame, SeatId{0}) == std::vector{Sound::warning});
    game.world.setup.teams = 2;
    CHECK(Cues{}.hear(game.frame, SeatId{0}).empty());
}

TEST_CASE("tron's scoreboard goes by distance, which a wipe does not shorten") {
    Tableau game{{.mode = Mode::tron, .pickups = true}};
    game.snake(0).length = 9;
    game.snake(1).length = 5;
    game.world.seats[0].score = 71;
    game.world.seats[1].score = 72;
    CHECK(ranking_of(game.world) == std::vector{SeatId{1}, SeatId{0}});
}

}  // namespace snake::view
