#include "shared/game/board.hpp"

#include "shared/game/rng.hpp"

namespace snake {
namespace {

// The board's hash is the XOR of this over all tiles, so a change costs two calls.
std::uint64_t tile_hash(std::size_t index, Tile tile) {
    if (tile == Tile{}) return 0;
    const std::uint64_t content = (std::uint64_t{tile.owner} << 6U) | (static_cast<unsigned>(tile.ground) << 4U) |
                                  (static_cast<unsigned>(tile.thing) << 2U) | static_cast<unsigned>(tile.toward_head);
    return scramble((std::uint64_t{index} << 32U) | content);
}

}  // namespace

Board::Board(int width, int height)
    : width_{width},
      height_{height},
      tiles_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height)),
      passable_inside_{inner_width() * inner_height()} {
    for (int x = ring; x < width - ring; ++x) {
        set_ground(cell_at(x, ring), Ground::wall);
        set_ground(cell_at(x, height - inset), Ground::wall);
    }
    for (int y = ring; y < height - ring; ++y) {
        set_ground(cell_at(ring, y), Ground::wall);
        set_ground(cell_at(width - inset, y), Ground::wall);
    }
}

Cell Board::facing(Cell cell) const {
    const bool on_a_side = cell.x == ring || cell.x == width_ - inset;
    return on_a_side ? cell_at(width_ - 1 - cell.x, cell.y) : cell_at(cell.x, height_ - 1 - cell.y);
}

void Board::set_ground(Cell cell, Ground ground) {
    Tile tile = at(cell);
    tile.ground = ground;
    replace(cell, tile);
}

void Board::put(Cell cell, Thing thing, std::uint16_t owner, Direction toward_head) {
    const Ground ground = at(cell).ground;
    replace(cell, Tile{ground, thing, toward_head, owner});
}

void Board::replace(Cell cell, Tile tile) {
    const std::size_t place = index(cell);
    const Tile old = tiles_[place];
    tiles_[place] = tile;
    hash_ ^= tile_hash(place, old) ^ tile_hash(place, tile);
    if (inside_wall(cell)) {
        passable_inside_ += static_cast<int>(old.solid()) - static_cast<int>(tile.solid());
    } else if (outside_wall(cell)) {
        things_outside_ += static_cast<int>(old.empty()) - static_cast<int>(tile.empty());
    }
}

}  // namespace snake
