#include "tests/view/fixtures.hpp"

namespace snake::view {
namespace {

int glitched_ticks(const Tableau& game, GlitchStrength strength) {
    BoardView clean{1};
    const Picture plain = game.draw(clean, GlitchStrength::off);
    BoardView view{7};
    int count = 0;
    for (int tick = 0; tick < 150; ++tick) count += game.draw(view, strength) == plain ? 0 : 1;
    return count;
}

// The bands that are up after each second, at a frame rate.
std::vector<Band> bands_seen(int frames_per_second) {
    Glitches glitches{3};
    std::vector<Band> seen;
    Duration before{};
    for (int frame = 1; frame <= 120 * frames_per_second; ++frame) {
        const Duration now = Duration{std::chrono::seconds{frame}} / frames_per_second;
        glitches.advance(now - std::exchange(before, now), 6, false, GlitchStrength::full);
        if (frame % frames_per_second == 0) seen.insert(seen.end(), glitches.bands().begin(), glitches.bands().end());
    }
    return seen;
}

}  // namespace

TEST_CASE("two clients of one room glitch by their own levels, over the same world") {
    Tableau game;
    game.snake(1).eaten = 30;
    const std::uint64_t hash = hash_of(game.world);
    CHECK(glitched_ticks(game, GlitchStrength::full) == 0);

    game.frame.own = SeatId{1};
    const int full = glitched_ticks(game, GlitchStrength::full);
    const int mild = glitched_ticks(game, GlitchStrength::mild);
    CHECK(full > mild);
    CHECK(mild > 0);
    CHECK(glitched_ticks(game, GlitchStrength::off) == 0);
    CHECK(hash_of(game.world) == hash);
}

TEST_CASE("the frame rate changes no glitch") {
    const std::vector<Band> usual = bands_seen(60);
    CHECK(usual.size() > 50);
    for (const int rate : {24, 30, 144, 240}) CHECK(bands_seen(rate) == usual);
}

TEST_CASE("each level past the first rolls a 2% band of columns and one of rows, for about four ticks") {
    constexpr int ticks = 30'000;
    for (const int level : {2, 6}) {
        Glitches glitches{5};
        std::array<double, 2> band_ticks{};
        int lowest = 0;
        int highest = 0;
        int widest = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            glitches.advance(one_tick, level, false, GlitchStrength::full);
            for (const Band& band : glitches.bands()) {
                ++band_ticks[band.columns ? 1 : 0];
                lowest = std::min(lowest, band.slide);
                highest = std::max(highest, band.slide);
                widest = std::max(widest, band.width);
            }
        }
        for (const double count : band_ticks)
            CHECK(count == doctest::Approx(ticks * (level - 1) * 0.02 * 4).epsilon(0.1));
        CHECK(lowest == 1 - level);
        CHECK(highest == level - 1);
        CHECK((widest > 480 && widest <= 500));
    }
}

TEST_CASE("a band wraps, so no dot is lost") {
    Tableau game;
    game.snake(0).eaten = 100;
    const auto lit = [](const Dots& dots) { return std::ranges::count(dots.colours(), lcd_palette.wall); };
    BoardView view{2};
    const auto walls = lit(game.draw(view, GlitchStrength::off).board.dots);
    for (int tick = 0; tick < 20; ++tick) CHECK(lit(game.draw(view).board.dots) == walls);
}

TEST_CASE("a portal shows nine dots in ten, fewer before it closes, and all with glitches off") {
    Tableau game;
    game.world.portals.push_back({.cell = cell_at(2, 20)});
    const auto shown = [&](GlitchStrength strength) {
        BoardView view{4};
        double dots = 0;
        for (int tick = 0; tick < 40; ++tick) {
            dots += static_cast<double>(
                std::ranges::count(game.draw(view, strength).board.dots.colours(), lcd_palette.portal));
        }
        return dots;
    };
    const double all = shown(GlitchStrength::off);
    REQUIRE(all > 0);
    CHECK(shown(GlitchStrength::full) / all == doctest::Approx(0.9).epsilon(0.015));
    game.world.tick = Tick{} + portal_lifetime - Ticks{10};
    CHECK(shown(GlitchStrength::full) / all < 0.7);
}

TEST_CASE("with glitches off a suspended snake still looks it, and nothing flickers or tears") {
    Tableau game;
    const Dots moving = game.dots();
    game.frame.snakes[1].state = SnakeState::suspended;
    game.frame.snapped_back = true;
    CHECK(glitched_ticks(game, GlitchStrength::off) == 0);

    for (const GlitchStrength strength : all_glitch_strengths) {
        BoardView view{1};
        const Picture whole = game.draw(view, strength);
        Picture torn = whole;
        view.glitches().tear_picture(torn);
        CHECK(whole.board.dots != moving);
        CHECK((torn == whole) == (strength == GlitchStrength::off));
    }
}

TEST_CASE("the palette changes at most three times a second, and never with glitches off") {
    for (const GlitchStrength strength : all_glitch_strengths) {
        Glitches glitches{1};
        int changes = 0;
        for (int tick = 0; tick < 10 * ticks_per_second; ++tick) {
            const Palette* before = glitches.palette(&lcd_palette);
            glitches.advance(one_tick, 1, before == &lcd_palette, strength);
            changes += before == glitches.palette(&lcd_palette) ? 0 : 1;
        }
        CHECK(changes <= 30);
        CHECK((changes == 0) == (strength == GlitchStrength::off));
    }
}

}  // namespace snake::view
