// The grid. Snakes live in it as chains of tiles, so moving one touches three tiles and never allocates.
#pragma once

#include <vector>

#include "shared/game/types.hpp"

namespace snake {

enum class Ground : std::uint8_t { open, wall, portal };
enum class Thing : std::uint8_t { nothing, food, bug, snake };

struct Tile {
    Ground ground : 2 = Ground::open;
    Thing thing : 2 = Thing::nothing;
    Direction toward_head : 2 = Direction::up;  // of a snake's cell other than its head
    std::uint16_t owner = 0;                    // a snake's seat, or a food's place in World::food

    [[nodiscard]] bool solid() const { return ground == Ground::wall || thing == Thing::snake; }
    [[nodiscard]] bool empty() const { return ground != Ground::wall && thing == Thing::nothing; }
    [[nodiscard]] bool edible() const { return thing == Thing::food || thing == Thing::bug; }
    bool operator==(const Tile&) const = default;
};

class Board {
public:
    static constexpr int ring = 2;  // the wall's distance from the edge
    static constexpr int inset = ring + 1;

    // Empty but for the wall ring.
    Board(int width, int height);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] int inner_width() const { return width_ - (2 * inset); }
    [[nodiscard]] int inner_height() const { return height_ - (2 * inset); }
    [[nodiscard]] std::size_t area() const { return tiles_.size(); }

    [[nodiscard]] bool contains(Cell cell) const { return cell.x < width_ && cell.y < height_; }
    [[nodiscard]] bool inside_wall(Cell cell) const { return within(cell, inset); }
    [[nodiscard]] bool outside_wall(Cell cell) const { return !within(cell, ring); }
    [[nodiscard]] bool on_ring(Cell cell) const { return !inside_wall(cell) && !outside_wall(cell); }

    // The cell across the board from one on the ring.
    [[nodiscard]] Cell facing(Cell cell) const;

    // Wraps at the edges.
    [[nodiscard]] Cell neighbour(Cell cell, Direction direction) const {
        switch (direction) {
            case Direction::up: return cell_at(cell.x, (cell.y == 0 ? height_ : cell.y) - 1);
            case Direction::down: return cell_at(cell.x, cell.y + 1 == height_ ? 0 : cell.y + 1);
            case Direction::left: return cell_at((cell.x == 0 ? width_ : cell.x) - 1, cell.y);
            case Direction::right: break;
        }
        return cell_at(cell.x + 1 == width_ ? 0 : cell.x + 1, cell.y);
    }

    [[nodiscard]] std::size_t index(Cell cell) const {
        return (std::size_t{cell.y} * static_cast<std::size_t>(width_)) + cell.x;
    }
    [[nodiscard]] Tile at(Cell cell) const { return tiles_[index(cell)]; }
    void set_ground(Cell cell, Ground ground);
    void put(Cell cell, Thing thing, std::uint16_t owner = 0, Direction toward_head = Direction::up);

    // These three are kept up to date by each change, so none of them costs a pass over the board.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] int things_outside() const { return things_outside_; }
    [[nodiscard]] int passable_inside() const { return passable_inside_; }

    bool operator==(const Board&) const = default;

private:
    [[nodiscard]] bool within(Cell cell, int margin) const {
        return cell.x >= margin && cell.y >= margin && cell.x < width_ - margin && cell.y < height_ - margin;
    }
    void replace(Cell cell, Tile tile);

    int width_;
    int height_;
    std::vector<Tile> tiles_;
    std::uint64_t hash_ = 0;
    int things_outside_ = 0;
    int passable_inside_;
};

}  // namespace snake
