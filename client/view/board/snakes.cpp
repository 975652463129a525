#include "client/view/board/snakes.hpp"

#include <cmath>

namespace snake::view {
namespace {

// A snake's middle line has a station at each dot, counted from the centre of the first cell of its path. The body is
// a block of three by three dots at each, drawn from the tail so that corners fill themselves.
struct SnakePlot {
    void draw() const {
        fade(first - 1, static_cast<float>(first) - head);
        fade(last + 1, tail - static_cast<float>(last));
        for (int station = last; station >= first; --station) {
            if (plotter.near(snake.path[link_of(station)])) {
                block(station);
            } else {
                station -= (station + dots_per_cell - 1) % dots_per_cell;  // on to the next cell
            }
        }
        eyes();
    }

    [[nodiscard]] std::size_t link_of(int station) const {
        return std::min(static_cast<std::size_t>(std::max(0, station - 1) / dots_per_cell), snake.path.size() - 2);
    }
    [[nodiscard]] Point backward(int station) const {
        return way_between(snake.path[link_of(station)], snake.path[link_of(station) + 1]);
    }
    [[nodiscard]] Point dot_of(int station) const {
        const std::size_t link = link_of(station);
        return centre_of(snake.path[link]) + (backward(station) * (station - (static_cast<int>(link) * dots_per_cell)));
    }

    void fade(int station, float share) const {
        if (share <= 0 || snake.state == SnakeState::suspended) return;
        for_each_around(dot_of(station), [&](Point dot) { plotter.blend(dot, skin.colour, share); });
    }

    void block(int station) const {
        const Point centre = dot_of(station);
        const Point back = backward(station);
        for (int along = -1; along <= 1; ++along) {
            for (int side = -1; side <= 1; ++side) {
                const Point dot = centre + (back * along) + (across(back) * side);
                plotter.put(dot, colour_at(dot, station + along - first, side));
            }
        }
    }

    [[nodiscard]] Colour colour_at(Point dot, int behind_head, int side) const {
        const Colour colour = body_colour(behind_head, side);
        if (snake.state != SnakeState::suspended) return colour;
        const bool shown = glitches.flickers() ? glitches.shows(name_of_dot(dot), 55) : (dot.x + dot.y) % 2 == 0;
        return shown ? colour : mix(palette.unlit, colour, 0.2F);
    }

    [[nodiscard]] Colour body_colour(int behind_head, int side) const {
        constexpr int head_length = 3;
        if (skin.cap && behind_head < cap_length) return *skin.cap;
        if (behind_head < head_length) return skin.colour;
        if (!skin.pattern.lit((behind_head - head_length) % skin.pattern.size().x, side + 1)) return hole;
        return side == 0 ? spine : skin.colour;
    }

    // Side by side across the way it looks, with a dark snout between and ahead of them.
    void eyes() const {
        const Point look = dot_towards(snake.eyes);
        for (const int side : {-1, 1}) {
            plotter.put(dot_of(first) + (across(look) * side), palette.dark ? palette.paper : palette.light);
        }
        if (look != backward(first) * -1) plotter.put(dot_of(first) + (look * 2), skin.colour);
    }

    Plotter& plotter;
    const DrawnSnake& snake;
    const Skin& skin;
    const Glitches& glitches;

    const Palette& palette = plotter.palette();
    Colour hole = snake.tron && palette.gaps ? mix(skin.colour, palette.light, 0.9F)
                                             : mix(palette.unlit, skin.colour, palette.dark ? 0.35F : 0.22F);
    Colour spine = snake.tron ? mix(skin.colour, palette.light, 0.6F) : skin.colour;
    float head = dots_per_cell * (1 - snake.head_fill);  // this and the rest are stations
    float tail = dots_per_cell * (static_cast<float>(snake.path.size() - 2) + snake.tail_fill);
    int first = static_cast<int>(std::ceil(head));
    int last = std::max(first, static_cast<int>(tail));
};

}  // namespace

Position head_position(const DrawnSnake& snake) {
    const Position centre = position_of(centre_of(snake.path[0]));
    const Position back = position_of(way_between(snake.path[0], snake.path[1]) * dots_per_cell);
    const float behind = 1 - snake.head_fill;
    return {centre.x + (back.x * behind), centre.y + (back.y * behind)};
}

void plot_snake(Plotter& plotter, const DrawnSnake& snake, const Skin& skin, const Glitches& glitches) {
    if (std::ranges::none_of(snake.path, [&](Cell cell) { return plotter.near(cell); })) return;
    SnakePlot{plotter, snake, skin, glitches}.draw();
}

void plot_remains(Plotter& plotter, const Remains& remains, int age_ticks, Colour colour) {
    constexpr int crumble_ticks = dissolve_ticks / 3;
    const auto count = static_cast<int>(remains.cells.size());
    int from_tail = count;
    for (const Cell cell : remains.cells) {
        const int begins = --from_tail * (dissolve_ticks - crumble_ticks) / count;
        if (!plotter.near(cell)) continue;
        for_each_around(centre_of(cell), [&](Point dot) {
            if (age_ticks < begins + Rng{name_of_dot(dot)}.between(1, crumble_ticks)) plotter.blend(dot, colour, 0.55F);
        });
    }
}

void plot_crash_shadows(Plotter& plotter, const Crash& crash, int age_ticks, Colour victim, Colour killer) {
    const float share = 0.3F * std::min(1.0F, 3 * static_cast<float>(crash_ticks - age_ticks) / crash_ticks);
    const auto shade = [&](const std::vector<Cell>& cells, Colour colour) {
        for (const Cell cell : cells) {
            for_each_around(centre_of(cell), [&](Point dot) { plotter.blend(dot, colour, share); });
        }
    };
    shade(crash.victim.cells, victim);
    shade(crash.killer, killer);
}

void plot_impact(Plotter& plotter, Cell cell) {
    plotter.stamp(centre_of(cell) - Point{5, 5}, burst_sprite, plotter.palette().alarm);
    plotter.stamp(centre_of(cell) - Point{1, 1}, Sprite{"#.# .#. #.#"}, plotter.palette().light);
}

}  // namespace snake::view
