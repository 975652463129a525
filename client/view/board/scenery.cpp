#include "client/view/board/scenery.hpp"

namespace snake::view {
namespace {

void plot_wall(Plotter& plotter, const Board& board, Cell cell, Colour colour) {
    const auto put = [&](Point dot) { plotter.put(dot, colour); };
    for_each_around(centre_of(cell), put);
    for (const Direction way : {Direction::right, Direction::down}) {
        const Cell beside = board.neighbour(cell, way);
        if (board.at(beside).ground == Ground::open || board.on_ring(beside) != board.on_ring(cell)) continue;
        for_each_around(centre_of(cell) + offset_of(way), put);
    }
}

// Pale bricks with dark studs, since a dark band in the open would pass for the player's snake.
void plot_inner_wall(Plotter& plotter, const Board& board, Cell cell, const Palette& palette) {
    plot_wall(plotter, board, cell, mix(palette.unlit, palette.wall, 0.5F));
    plotter.put(centre_of(cell), palette.wall);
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

}  // namespace

const Dots& Backdrop::dots(const World& world, Point origin, Point size, const Palette& palette) {
    const Board& board = world.board;
    const Key key{dots_of(board), origin, size, &palette};
    if (key == key_ && world.walls == walls_) return dots_;
    key_ = key;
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

void plot_portals(Plotter& plotter, const World& world, const Glitches& glitches) {
    constexpr Ticks warning{60};
    for (const Portal& portal : world.portals) {
        const bool closing = world.tick - portal.used_at > portal_lifetime - warning;
        for (const Cell cell : {portal.cell, world.board.facing(portal.cell)}) {
            if (plotter.near(cell)) plot_gate(plotter, world.board, cell, closing ? 55 : 90, glitches);
        }
    }
}

void plot_items(Plotter& plotter, const World& world, const Palette& palette) {
    const auto corner_of = [](Cell cell) { return centre_of(cell) - Point{1, 1}; };
    for (const Cell cell : world.food) {
        if (plotter.near(cell)) plotter.stamp(corner_of(cell), food_sprite, palette.food);
    }
    for (const Bug& bug : world.bugs) {
        plotter.stamp(corner_of(bug.left), bug_sprites[scramble(bug.expires_at.value) % bug_sprites.size()],
                      palette.bug);
    }
}

}  // namespace snake::view
