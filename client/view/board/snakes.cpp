#include "client/view/board/snakes.hpp"

#include <cmath>

namespace snake::view {
namespace {

// A snake's middle line has a station at each dot, counted from the centre of the first cell of its path. The body is
// a block of three by three dots at each, drawn from the tail so that corners fill themselves.
class SnakePlot {
public:
    SnakePlot(Plotter& plotter, const DrawnSnake& snake, const Skin& skin, const Glitches& glitches)
        : plotter_{&plotter},
          snake_{&snake},
          skin_{skin},
          glitches_{&glitches},
          hole_{snake.tron && plotter.palette().gaps
                    ? mix(skin.colour, plotter.palette().light, 0.9F)
                    : mix(plotter.palette().unlit, skin.colour, plotter.palette().dark ? 0.35F : 0.22F)},
          head_{dots_per_cell * (1 - snake.head_fill)},
          tail_{dots_per_cell * (static_cast<float>(snake.path.size() - 2) + snake.tail_fill)},
          first_{static_cast<int>(std::ceil(head_))},
          last_{std::max(first_, static_cast<int>(tail_))} {}

    void draw() {
        fade(first_ - 1, static_cast<float>(first_) - head_);
        fade(last_ + 1, tail_ - static_cast<float>(last_));
        for (int station = last_; station >= first_; --station) {
            if (plotter_->near(snake_->path[link_of(station)])) {
                block(station);
            } else {
                station -= (station + dots_per_cell - 1) % dots_per_cell;  // on to the next cell
            }
        }
        eyes();
    }

private:
    [[nodiscard]] std::size_t link_of(int station) const {
        return std::min(static_cast<std::size_t>(std::max(0, station - 1) / dots_per_cell), snake_->path.size() - 2);
    }
    [[nodiscard]] Point backward(int station) const {
        return way_between(snake_->path[link_of(station)], snake_->path[link_of(station) + 1]);
    }
    [[nodiscard]] Point dot_of(int station) const {
        const std::size_t link = link_of(station);
        return centre_of(snake_->path[link]) +
               (backward(station) * (station - (static_cast<int>(link) * dots_per_cell)));
    }

    void fade(int station, float share) {
        if (share <= 0 || snake_->state == SnakeState::suspended) return;
        for_each_around(dot_of(station), [&](Point dot) { plotter_->blend(dot, skin_.colour, share); });
    }

    void block(int station) {
        const Point centre = dot_of(station);
        const Point back = backward(station);
        for (int along = -1; along <= 1; ++along) {
            for (int side = -1; side <= 1; ++side) {
                const Point dot = centre + (back * along) + (across(back) * side);
                plotter_->put(dot, colour_at(dot, station + along - first_, side));
            }
        }
    }

    [[nodiscard]] Colour colour_at(Point dot, int behind_head, int side) const {
        const Colour colour = body_colour(behind_head, side);
        if (snake_->state != SnakeState::suspended) return colour;
        const bool shown = glitches_->flickers() ? glitches_->shows(name_of_dot(dot), 55) : (dot.x + dot.y) % 2 == 0;
        return shown ? colour : mix(plotter_->palette().unlit, colour, 0.2F);
    }

    [[nodiscard]] Colour body_colour(int behind_head, int side) const {
        constexpr int head_length = 3;
        if (skin_.cap && behind_head < cap_length) return *skin_.cap;
        if (behind_head < head_length) return skin_.colour;
        if (!skin_.pattern.lit((behind_head - head_length) % skin_.pattern.size().x, side + 1)) return hole_;
        const bool glows = snake_->tron && side == 0;
        return glows ? mix(skin_.colour, plotter_->palette().light, 0.6F) : skin_.colour;
    }

    // Side by side across the way it looks, with a dark snout between and ahead of them.
    void eyes() {
        const Palette& palette = plotter_->palette();
        const Point look = dot_towards(snake_->eyes);
        for (const int side : {-1, 1}) {
            plotter_->put(dot_of(first_) + (across(look) * side), palette.dark ? palette.paper : palette.light);
        }
        if (look != backward(first_) * -1) plotter_->put(dot_of(first_) + (look * 2), skin_.colour);
    }

    Plotter* plotter_;
    const DrawnSnake* snake_;
    Skin skin_;
    const Glitches* glitches_;
    Colour hole_;
    float head_;
    float tail_;
    int first_;
    int last_;
};

}  // namespace

Position head_position(const DrawnSnake& snake) {
    const Point centre = centre_of(snake.path[0]);
    const Point back = way_between(snake.path[0], snake.path[1]) * dots_per_cell;
    const float behind = 1 - snake.head_fill;
    return {static_cast<float>(centre.x) + (static_cast<float>(back.x) * behind),
            static_cast<float>(centre.y) + (static_cast<float>(back.y) * behind)};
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

void plot_impact(Plotter& plotter, Cell cell, const Palette& palette) {
    plotter.stamp(centre_of(cell) - Point{5, 5}, burst_sprite, palette.alarm);
    plotter.stamp(centre_of(cell) - Point{1, 1}, Sprite{"#.# .#. #.#"}, palette.light);
}

}  // namespace snake::view
