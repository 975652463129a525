// The players' colours and the themes, also as people with red-green colour blindness see them.
#include <cmath>

#include "client/view/hud/feed.hpp"
#include "client/view/scene/playback.hpp"
#include "server/records/verify.hpp"
#include "tests/core/evening.hpp"
#include "tests/records/recorded.hpp"
#include "tests/view/fixtures.hpp"

namespace snake::view {
namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

// Full colour vision, deuteranopia and protanopia, on linear RGB (Machado, Oliveira and Fernandes, 2009).
constexpr std::array<Matrix, 3> visions{{
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}},
    {{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}},
}};

Triple times(const Matrix& matrix, const Triple& in) {
    Triple out{};
    std::ranges::transform(matrix, out.begin(), [&](const Triple& row) {
        return std::clamp((row[0] * in[0]) + (row[1] * in[1]) + (row[2] * in[2]), 0.0, 1.0);
    });
    return out;
}

// CIE XYZ, as shares of white.
Triple xyz_of(Colour colour, const Matrix& vision) {
    const auto linear = [](double value) {
        return value <= 10 ? value / 255 / 12.92 : std::pow(((value / 255) + 0.055) / 1.055, 2.4);
    };
    constexpr Matrix to_xyz{{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}};
    return times(to_xyz, times(vision, {linear(colour.red), linear(colour.green), linear(colour.blue)}));
}

// As WCAG has it, which asks 3 of graphics and large text.
double contrast_of(Colour one, Colour other, const Matrix& vision) {
    const double ratio = (xyz_of(one, vision)[1] + 0.05) / (xyz_of(other, vision)[1] + 0.05);
    return std::max(ratio, 1 / ratio);
}

// In CIELAB, where about 2.3 can just be noticed.
double distance_of(Colour one, Colour other, const Matrix& vision) {
    const auto lab = [&](Colour colour) {
        Triple f = xyz_of(colour, vision);
        for (double& part : f) part = part > 0.008856 ? std::cbrt(part) : (7.787 * part) + (16.0 / 116);
        return Triple{116 * f[1], 500 * (f[0] - f[1]), 200 * (f[1] - f[2])};
    };
    const Triple from = lab(one);
    const Triple to = lab(other);
    return std::hypot(from[0] - to[0], from[1] - to[1], from[2] - to[2]);
}

// The fewest of 36 dots that differ, however the one is slid along the other.
int dots_apart(const Sprite& one, const Sprite& other) {
    int fewest = 36;
    for (int slide = 0; slide < 12; ++slide) {
        int differing = 0;
        for (int dot = 0; dot < 36; ++dot) {
            const int x = dot / 3;
            differing += one.lit(x % one.size().x, dot % 3) != other.lit((x + slide) % other.size().x, dot % 3) ? 1 : 0;
        }
        fewest = std::min(fewest, differing);
    }
    return fewest;
}

}  // namespace

TEST_CASE("in both themes and to every eye, all that is drawn stands out from the paper") {
    for (const Palette* palette : {&lcd_palette, &night_palette}) {
        std::vector colours{palette->ink,  palette->soft_ink, palette->alarm,
                            palette->wall, palette->food,     palette->portal};
        colours.insert(colours.end(), palette->players.begin(), palette->players.end());
        colours.insert(colours.end(), palette->teams.begin(), palette->teams.end());
        for (const Matrix& vision : visions) {
            for (std::size_t index = 0; index < colours.size(); ++index) {
                CAPTURE(index);
                CHECK(contrast_of(colours[index], palette->paper, vision) >= 3);
            }
        }
    }
}

TEST_CASE("in both themes and to every eye, any two players differ in colour and in pattern") {
    for (const Palette* palette : {&lcd_palette, &night_palette}) {
        for (std::size_t one = 0; one < palette->players.size(); ++one) {
            const Skin skin = skin_of(Outfit{one}, *palette);
            CHECK(dots_apart(skin.pattern, solid_skin) >= 6);
            for (std::size_t other = 0; other < one; ++other) {
                CAPTURE(one);
                CAPTURE(other);
                const Skin rival = skin_of(Outfit{other}, *palette);
                CHECK(dots_apart(skin.pattern, rival.pattern) >= 6);
                CHECK(distance_of(skin.colour, rival.colour, visions[0]) >= 20);
                for (const Matrix& vision : visions)
                    CHECK(distance_of(skin.colour, rival.colour, vision) >= (palette->dark ? 12 : 7));
            }
        }
    }
}

TEST_CASE("no player's name is faint on the LCD") {
    for (const Colour colour : lcd_palette.players) CHECK(contrast_of(colour, lcd_palette.paper, visions[0]) >= 3.7);
}

TEST_CASE("night does not pass for TRON mode") {
    CHECK(night_palette.gaps != tron_palette.gaps);
    for (const Matrix& vision : visions) {
        CHECK(distance_of(night_palette.paper, tron_palette.paper, vision) > 20);
        CHECK(distance_of(night_palette.wall, tron_palette.wall, vision) > 50);
    }
}

TEST_CASE(
    "a player's colour is the same on their own screen, on a rival's and in the feed, unless they are in a team") {
    Tableau game;
    game.world.seats[1].name = "two";
    game.world.seats[0].colour = ColourId{7};
    game.world.seats[1].colour = ColourId{4};
    CHECK(game.dots().at(centre_of(cell_at(12, 10))) == lcd_palette.players[7]);
    game.frame.own = SeatId{1};
    CHECK(game.dots().at(centre_of(cell_at(14, 10))) == lcd_palette.players[7]);

    Feed feed;
    feed.say(game.frame, "hello", "one");
    game.frame.events = {event::Died{SeatId{1}}};
    feed.advance(game.frame, std::nullopt, one_tick);
    Picture picture;
    Canvas canvas{picture, surface_of({1280, 720})};
    Rect column = canvas.area();
    feed.draw(canvas, column);
    std::erase_if(picture.marks, [](const Mark& mark) { return mark.text.empty(); });
    REQUIRE(picture.marks.size() == 2);
    CHECK(picture.marks[0].colour == lcd_palette.players[7]);
    CHECK(picture.marks[1].colour == lcd_palette.players[4]);

    game.world.setup.teams = 2;
    CHECK(skin_of(game.frame, SeatId{0}, lcd_palette).colour == lcd_palette.teams[0]);
}

TEST_CASE("the replay of a cup's round keeps its colours and its points") {
    RecordingServices services;
    Evening evening{{.mode = Mode::tron, .bots = 3, .wins = 0, .rounds = 2}, {}, 1, &services};
    Client& client = *evening.leader.client;
    client.set_lineup({{LocalPlayer{"Ada", ColourId{10}}}});
    evening.send(evening.leader, PartyCommand::Action::start);
    const RoundResult result = next_result(evening.sim, evening.leader);
    evening.settle();

    Playback playback{Replay{services.files.front()}};
    const Frame& frame = playback.advance(one_tick);
    CHECK(outfit_of(frame, *client.seat()).number == 10);
    REQUIRE(result.places.size() == 3);
    for (const Placing& one : result.places)
        CHECK(outfit_of(frame, one.seat).number == static_cast<std::size_t>(client.room()->find(one.player)->colour));
    CHECK(result.places.front().points > 0);
    CHECK(verify(services.files.front()).result->places == result.places);
}

TEST_CASE("a shared screen keeps its palette in anyone's TRON mode") {
    for (const bool shared : {false, true}) {
        Tableau game;
        game.snake(0).pace.tron = true;
        if (shared) game.frame.companions = {SeatId{1}};
        CHECK(game.dots().at({0, 0}) == (shared ? lcd_palette : tron_palette).unlit);
    }
}

}  // namespace snake::view
