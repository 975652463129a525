#include "client/view/board/pickup_view.hpp"

#include <cmath>
#include <numbers>

#include "client/view/board/board_view.hpp"
#include "client/view/words/sentence.hpp"

namespace snake::view {
namespace {

struct PickupLook {
    Sprite sign;
    std::string_view state;  // of a snake that it hits
};

// By PickupKind.
constexpr std::array<PickupLook, all_pickup_kinds.size()> pickup_looks{{
    {Sprite{"...#. ..#.. .###. ..#.. .#..."}, N_("effect on you|FAST")},
    {Sprite{"##### .###. ..#.. .###. #####"}, N_("effect on you|SLOW")},
    {Sprite{"#...# ##.## ##.## ##.## #...#"}, N_("effect on you|MIRROR")},
    {Sprite{"#.#.# .#.#. #.#.# .#.#. #.#.#"}, N_("effect on you|STATIC")},
    {Sprite{"#...# .#.#. ..#.. ##.## ##.##"}, N_("effect on you|WIPE")},
}};

// By Hits: a disc for the taker, a spiked square for rivals, and a frame for everyone.
constexpr std::array pickup_badges{
    Sprite{"...###... ..#####.. .#######. ######### ######### ######### .#######. ..#####.. ...###..."},
    Sprite{"#...#...# .#######. .#######. .#######. ######### .#######. .#######. .#######. #...#...#"},
    Sprite{"######### #.......# #.......# #.......# #.......# #.......# #.......# #.......# #########"},
};

const PickupLook& look_of(PickupKind kind) { return pickup_looks[static_cast<std::size_t>(kind)]; }

Colour colour_of(PickupKind kind, const Palette& palette) {
    return std::array{palette.ink, palette.alarm, palette.portal}[static_cast<std::size_t>(traits_of(kind).hits)];
}

Point nearest_dot(Position position) {
    return {static_cast<int>(std::lround(position.x)), static_cast<int>(std::lround(position.y))};
}

// The first `share` of a circle, clockwise from its top.
void plot_arc(Plotter& plotter, Point centre, float radius, float share, Colour colour, float opacity) {
    const int dots = static_cast<int>(8 * radius);
    for (int dot = 0; static_cast<float>(dot) < share * static_cast<float>(dots); ++dot) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(dot) / static_cast<float>(dots);
        plotter.blend(centre + nearest_dot({radius * std::sin(angle), -radius * std::cos(angle)}), colour, opacity);
    }
}

float share_of(Ticks part, Ticks whole) {
    return std::clamp(static_cast<float>(part.count()) / static_cast<float>(std::max(whole, Ticks{1}).count()), 0.F,
                      1.F);
}

// The tick that a snake is drawn at. For this screen's snakes it is ahead of the frame's world.
Tick drawn_tick(const Frame& frame, const DrawnSnake& snake) { return frame.world->tick + snake.lead; }

// Calls `visit(effect)` for each that is still to come or to end.
void for_each_effect(const Frame& frame, const DrawnSnake& drawn, auto&& visit) {
    const Snake* snake = frame.world->snake_of(drawn.seat);
    if (snake == nullptr || frame.world->round.phase != Phase::playing) return;
    for (const Effect& effect : snake->effects) {
        if (effect.until > drawn_tick(frame, drawn)) visit(effect);
    }
}

}  // namespace

Sprite sign_of(PickupKind kind) { return look_of(kind).sign; }

void plot_pickups(Plotter& plotter, const World& world, const Glitches& glitches) {
    constexpr Ticks fading{60};
    const Palette& palette = plotter.palette();
    for (const Pickup& pickup : world.pickups) {
        const Hits hits = traits_of(pickup.kind).hits;
        const Ticks left = pickup.expires_at - world.tick;
        const bool faint = left < fading && (!glitches.flickers() || left.count() % 20 < 10);
        const Colour colour = mix(palette.unlit, colour_of(pickup.kind, palette), faint ? 0.5F : 1);
        const Colour cut_out = palette.dark ? palette.paper : palette.light;
        pickup_badges[static_cast<std::size_t>(hits)].for_each_dot([&](Point place) {
            const Point dot = centre_of(pickup.cell) + place - Point{4, 4};
            const bool in_gap =
                dot.x % dots_per_cell == dots_per_cell - 1 || dot.y % dots_per_cell == dots_per_cell - 1;
            const Cell under = cell_at(dot.x / dots_per_cell, dot.y / dots_per_cell);
            if (in_gap || world.board.at(under).ground != Ground::wall) plotter.put(dot, colour);  // no wall is hidden
        });
        plotter.stamp(centre_of(pickup.cell) - Point{2, 2}, sign_of(pickup.kind),
                      hits == Hits::everyone ? colour : cut_out);
    }
}

void plot_effects(Plotter& plotter, const Frame& frame) {
    constexpr float closing_dots = 9;
    for (const DrawnSnake& snake : frame.snakes) {
        if (!frame.world->setup.pickups || !plotter.near(snake.path.front())) continue;
        const Tick now = drawn_tick(frame, snake);
        const Point head = nearest_dot(head_position(snake));
        const Point ahead = way_between(snake.path[1], snake.path[0]);
        const float opacity = is_here(frame, snake.seat) ? 0.9F : 0.45F;
        int earlier = 0;
        for_each_effect(frame, snake, [&](const Effect& effect) {
            const Colour colour = colour_of(effect.kind, plotter.palette());
            const float radius =
                4 + static_cast<float>(earlier) + (closing_dots * share_of(effect.from - now, effect_warning));
            const float left = now < effect.from ? 1 : share_of(effect.until - now, effect.until - effect.from);
            plot_arc(plotter, head, radius, left, colour, opacity);
            const Point beside_neck = head + (across(ahead) * 5) - (ahead * (7 + (6 * earlier++)));
            sign_of(effect.kind).for_each_dot([&](Point dot) {
                plotter.blend(beside_neck + dot - Point{2, 2}, colour, opacity);
            });
        });
    }
}

void plot_static(Dots& dots, const Plotter& plotter, const Frame& frame, const Glitches& glitches) {
    constexpr int clear_dots = 4 * dots_per_cell;
    const DrawnSnake* own = drawn_snake(frame, sole_player(frame));
    if (own == nullptr) return;
    bool acts = false;
    for_each_effect(frame, *own, [&](const Effect& effect) {
        acts = acts || (effect.kind == PickupKind::static_noise && effect.acts_at(drawn_tick(frame, *own)));
    });
    if (!acts) return;

    // The snow is faint and fine, so that the screen as a whole does not flash.
    const Palette& palette = plotter.palette();
    const std::array snow{mix(palette.unlit, palette.wall, 0.3F), mix(palette.unlit, palette.wall, 0.55F)};
    const Point head = plotter.place_of(nearest_dot(head_position(*own)));
    for (int y = 0; y < dots.size().y; ++y) {
        for (int x = 0; x < dots.size().x; ++x) {
            const Point gap = Point{x, y} - head;
            if ((gap.x * gap.x) + (gap.y * gap.y) <= clear_dots * clear_dots) continue;
            Colour& dot = dots.at({x, y});
            if (!glitches.flickers()) {
                dot = mix(dot, snow[1], 0.92F);
            } else if (glitches.shows(name_of_dot({x / 24, -1 - (y / 2)}), 88)) {
                dot = snow[glitches.shows(name_of_dot({x / 2, y}), 50) ? 1 : 0];
            }
        }
    }
}

void draw_own_effects(Canvas& canvas, Rect area, const Frame& frame) {
    const DrawnSnake* own = drawn_snake(frame, sole_player(frame));
    if (own == nullptr) return;
    const Palette& palette = canvas.palette();
    const int pitch = canvas.pitch(Type::medium);
    Rect row = area.cut_top((dot_font_height + 4) * pitch);
    for_each_effect(frame, *own, [&](const Effect& effect) {
        const std::string word = tr(look_of(effect.kind).state);
        const bool acts = effect.from <= drawn_tick(frame, *own);
        const Colour colour = colour_of(effect.kind, palette);
        const int width = canvas.dot_text_width(word, Type::medium) + (11 * pitch);
        if (width > row.width) row = area.cut_top(row.height);
        Rect box = row.cut_left(width);
        canvas.fill(box, acts ? colour : palette.paper);
        canvas.outline(box, pitch, colour);
        const Colour ink = acts ? palette.paper : colour;
        canvas.sprite(box.cut_left(9 * pitch).corner() + (Point{2, 3} * pitch), sign_of(effect.kind), pitch, ink);
        canvas.dot_text(box, word, Type::medium, ink);
    });
}

}  // namespace snake::view
