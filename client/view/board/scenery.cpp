#include "client/view/board/scenery.hpp"

#include <utility>

#include "shared/game/modes/hill.hpp"

namespace snake::view {
namespace {

void plot_wall(Plotter& plotter, const Board& board, Cell cell, Colour colour) {
    const auto put = [&](Point dot) { plotter.put(dot, colour); };
    for_each_around(centre_of(cell), put);
    for (const Direction way : {Direction::right, Direction::down}) {
        const Cell beside = board.neighbour(cell, way);
        if (board.at(beside).ground == Ground::open || board.on_ring(beside) != board.on_ring(cell)) continue;
        for_each_around(centre_of(cell) + dot_towards(way), put);
    }
}

// Bricks with studs, since a plain band in the open would pass for the player's snake.
void plot_inner_wall(Plotter& plotter, const Board& board, Cell cell, const Palette& palette) {
    plot_wall(plotter, board, cell, mix(palette.unlit, palette.wall, palette.dark ? 1 : 0.55F));
    plotter.put(centre_of(cell), palette.dark ? palette.soft_ink : palette.wall);
}

// A bright gap between two posts, with an arrow on either side that points through it.
void plot_gate(Plotter& plotter, const Board& board, Cell cell, int percent, const Glitches& glitches) {
    const Palette& palette = plotter.palette();
    const bool in_side_wall = cell.x == Board::ring || cell.x == board.width() - Board::inset;
    const Point through = in_side_wall ? Point{1, 0} : Point{0, 1};
    const auto put = [&](int deep, int aside, Colour colour) {
        const Point dot = centre_of(cell) + (through * deep) + (across(through) * aside);
        plotter.put(dot, glitches.shows(name_of_dot(dot), percent) ? colour : palette.unlit);
    };
    const Colour glow = mix(palette.unlit, palette.light, palette.dark ? 0.3F : 0.85F);
    for (int aside = -2; aside <= 2; ++aside) {
        for (int deep = -1; deep <= 1; ++deep) put(deep, aside, glow);
    }
    for (const int side : {-1, 1}) {
        for (int deep = -2; deep <= 2; ++deep) {
            put(deep, 3 * side, palette.portal);
            put(deep, 4 * side, palette.portal);
        }
        for (int aside = -1; aside <= 1; ++aside) put((aside == 0 ? 4 : 5) * side, aside, palette.portal);
    }
}

// A lit field with a flag. One that is only announced is a dashed outline round the flag.
void plot_hill(Plotter& plotter, Cell hill, bool announced) {
    constexpr int side = hill_side * dots_per_cell;
    const Palette& palette = plotter.palette();
    const Point corner = centre_of(hill) - Point{2, 2};
    for (int y = 0; y <= side; ++y) {
        for (int x = 0; x <= side; ++x) {
            const bool edge = x % side == 0 || y % side == 0;
            if (edge && (!announced || (x + y) % 4 < 2)) plotter.put(corner + Point{x, y}, palette.portal);
            if (!edge && !announced) plotter.put(corner + Point{x, y}, tint_of(palette.portal, palette, 0.3F));
        }
    }
    plotter.stamp(corner + Point{7, 6}, flag_sprite, tint_of(palette.portal, palette, 0.65F));
}

}  // namespace

const Dots& Backdrop::dots(const World& world, Point origin, Point size, const Palette& palette) {
    const Board& board = world.board;
    const std::tuple view{dots_of(board), origin, size, &palette};
    if (std::exchange(drawn_for_, view) == view && world.walls == walls_) return dots_;
    walls_ = world.walls;

    dots_.reset(size, palette.unlit);
    Plotter plotter{dots_, board, origin, palette};
    for (int y = -1; y <= (size.y / dots_per_cell) + 1; ++y) {
        for (int x = -1; x <= (size.x / dots_per_cell) + 1; ++x) {
            const Cell cell = cell_at(wrap((origin.x / dots_per_cell) + x, board.width()),
                                      wrap((origin.y / dots_per_cell) + y, board.height()));
            if (board.on_ring(cell)) plot_wall(plotter, board, cell, palette.wall);
        }
    }
    for (const Cell cell : world.walls) {
        if (plotter.near(cell)) plot_inner_wall(plotter, board, cell, palette);
    }
    return dots_;
}

void plot_paint(Plotter& plotter, const Frame& frame) {
    const World& world = *frame.world;
    const Palette& palette = plotter.palette();
    for (int index = 0; index < static_cast<int>(world.floor.area()); ++index) {
        const Cell cell = cell_at(index % world.board.width(), index / world.board.width());
        const std::optional<SeatId> owner = world.floor.owner(world.board.index(cell));
        if (!owner || !plotter.near(cell)) continue;
        const Skin skin = skin_of(frame, *owner, palette);
        const std::array shades{tint_of(skin.colour, palette, 0.24F), tint_of(skin.colour, palette, 0.36F)};
        for (int y = cell.y * dots_per_cell; y < (cell.y + 1) * dots_per_cell; ++y) {
            for (int x = cell.x * dots_per_cell; x < (cell.x + 1) * dots_per_cell; ++x)
                plotter.put({x, y}, shades[skin.pattern.lit(x % skin.pattern.size().x, y % 3) ? 1 : 0]);
        }
    }
}

void plot_hills(Plotter& plotter, const World& world) {
    if (world.hill) plot_hill(plotter, *world.hill, false);
    if (world.next_hill) plot_hill(plotter, *world.next_hill, true);
}

void plot_portals(Plotter& plotter, const World& world, const Glitches& glitches) {
    constexpr Ticks warning{60};
    for (const Portal& portal : world.portals) {
        const bool closing = world.tick - portal.used_at > portal_lifetime - warning;
        for (const Cell cell : {portal.cell, world.board.facing(portal.cell)}) {
            if (plotter.near(cell)) plot_gate(plotter, world.board, cell, closing ? 55 : 90, glitches);
        }
    }
}

void plot_items(Plotter& plotter, const World& world) {
    const Palette& palette = plotter.palette();
    for (const Cell cell : world.food) {
        if (plotter.near(cell)) plotter.stamp(centre_of(cell) - Point{2, 2}, bold_food_sprite, palette.food);
    }
    for (const Bug& bug : world.bugs) {
        const Sprite& sprite = bug_sprites[scramble(bug.expires_at.value) % bug_sprites.size()];
        plotter.stamp(centre_of(bug.left) - Point{1, 1}, sprite, palette.bug);
    }
}

}  // namespace snake::view
