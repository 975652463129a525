#include "shared/game/placement.hpp"

#include "shared/game/delta.hpp"

namespace snake {

void require_empty(const Board& board, Cell cell) {
    require(board.contains(cell), "a cell is off the board");
    require(board.at(cell).empty(), "two things are in one cell");
}

void place_wall(World& world, Cell cell) {
    require_empty(world.board, cell);
    require(world.board.inside_wall(cell), "an inner wall is not inside the ring");
    world.board.set_ground(cell, Ground::wall);
    world.walls.push_back(cell);
}

void place_food(World& world, Cell cell) {
    require_empty(world.board, cell);
    require(world.food.size() < max_food, "there is too much food");
    world.board.put(cell, Thing::food, static_cast<std::uint16_t>(world.food.size()));
    world.food.push_back(cell);
}

void place_bug(World& world, Bug bug) {
    require_empty(world.board, bug.left);
    require_empty(world.board, bug.right());
    require(world.bugs.size() < max_seats, "there are too many bugs");
    world.board.put(bug.left, Thing::bug);
    world.board.put(bug.right(), Thing::bug);
    world.bugs.push_back(bug);
}

void place_portal(World& world, Portal portal) {
    Board& board = world.board;
    require(board.on_ring(portal.cell) && board.at(portal.cell).ground == Ground::wall, "a portal is not in the wall");
    require(world.portals.size() < max_seats, "there are too many portals");
    board.set_ground(portal.cell, Ground::portal);
    board.set_ground(board.facing(portal.cell), Ground::portal);
    world.portals.push_back(portal);
}

void place_pickup(World& world, Pickup pickup) {
    require(world.setup.pickups, "this room has no pickups");
    require(world.board.inside_wall(pickup.cell), "a pickup is not inside the ring");
    require(pickup_at(world.pickups, pickup.cell) == nullptr, "two things are in one cell");
    require(world.pickups.size() < max_pickups, "there are too many pickups");
    world.pickups.push_back(pickup);
}

// The last food takes the place of this one in the list, so removal costs the same however much there is.
void remove_food(World& world, Cell cell) {
    const std::uint16_t place = world.board.at(cell).owner;
    world.food[place] = world.food.back();
    world.board.put(world.food[place], Thing::food, place);
    world.food.pop_back();
    world.board.put(cell, Thing::nothing);
}

void remove_bug(World& world, Cell either_half) {
    const auto bug = std::ranges::find_if(world.bugs, [&](const Bug& one) { return one.covers(either_half); });
    require(bug != world.bugs.end(), "no bug is there");
    world.board.put(bug->left, Thing::nothing);
    world.board.put(bug->right(), Thing::nothing);
    world.bugs.erase(bug);
}

void remove_portal(World& world, Cell cell) {
    const auto portal = std::ranges::find(world.portals, cell, &Portal::cell);
    require(portal != world.portals.end(), "no portal is there");
    for (const Cell end : {cell, world.board.facing(cell)}) {
        require_empty(world.board, end);
        world.board.set_ground(end, Ground::wall);
    }
    world.portals.erase(portal);
}

void remove_pickup(World& world, Cell cell) {
    require(std::erase_if(world.pickups, [&](const Pickup& one) { return one.cell == cell; }) > 0,
            "no pickup is there");
}

}  // namespace snake
