#include "shared/game/keyframe.hpp"

#include "shared/game/modes/hill.hpp"
#include "shared/game/placement.hpp"

namespace snake {
namespace {

constexpr std::size_t links_per_byte = 4;

unsigned link_shift(std::size_t link) { return static_cast<unsigned>(2 * (link % links_per_byte)); }

// Lays a snake on the board, and counts the links that it uses.
void lay_snake(World& world, SeatId id, const Snake& snake, const Keyframe& keyframe, std::size_t& link) {
    require(snake.length >= 2 && snake.target_length >= 2 && snake.pace.interval > 0, "a snake is impossible");
    Cell cell = snake.tail;
    for (std::uint32_t laid = 1; laid < snake.length; ++laid, ++link) {
        require(link / links_per_byte < keyframe.links.size(), "a snake's body is missing");
        const unsigned packed = keyframe.links[link / links_per_byte];
        const Direction onward = all_directions[(packed >> link_shift(link)) % 4];
        require_empty(world.board, cell);
        world.board.put(cell, Thing::snake, id.value, onward);
        cell = world.board.neighbour(cell, onward);
    }
    require(cell == snake.head, "a snake's body does not lead to its head");
    require_empty(world.board, cell);
    world.board.put(cell, Thing::snake, id.value);
}

void lay_floor(World& world, const std::vector<PaintRun>& runs) {
    std::size_t index = 0;
    for (const auto& [owner, cells] : runs) {
        require(cells <= world.floor.area() - index, "the paint is off the board");
        require(!owner || (owner->value < world.seats.size() && world.seats[owner->value].taken), "paint has no seat");
        for (const std::size_t end = index + cells; index < end; ++index) world.floor.set_owner(index, owner);
    }
}

}  // namespace

Keyframe keyframe_of(const World& world) {
    Keyframe keyframe{world.setup,   world.tick,  world.round,   world.seats, {},         world.food,     world.bugs,
                      world.portals, world.walls, world.pickups, {},          world.hill, world.next_hill};
    for (std::size_t index = 0; index < world.floor.area(); ++index) {
        const std::optional<SeatId> owner = world.floor.owner(index);
        if (index == 0 || keyframe.floor.back().owner != owner) keyframe.floor.push_back({owner});
        ++keyframe.floor.back().cells;
    }
    std::size_t link = 0;
    for_each_snake(world, [&](SeatId /*id*/, const Snake& snake) {
        walk_from_tail(world.board, snake, snake.length - 1, [&](Cell cell) {
            if (link % links_per_byte == 0) keyframe.links.push_back(0);
            const auto onward = static_cast<unsigned>(world.board.at(cell).toward_head);
            keyframe.links.back() |= static_cast<std::uint8_t>(onward << link_shift(link++));
        });
    });
    return keyframe;
}

World restore(const Keyframe& keyframe) {
    World world{keyframe.setup};
    require(keyframe.seats.size() == world.seats.size(), "the seats do not match the setup");
    world.tick = keyframe.tick;
    world.round = keyframe.round;
    world.seats = keyframe.seats;
    for (const Seat& seat : world.seats) require(seat.team == 0 || seat.team < world.setup.teams, "no such team");
    if (const auto winner = world.round.winner) require(winner->value < world.seats.size(), "the winner has no seat");
    for (const Cell wall : keyframe.walls) place_wall(world, wall);
    for (const Portal& portal : keyframe.portals) place_portal(world, portal);
    for (const Cell food : keyframe.food) place_food(world, food);
    for (const Bug& bug : keyframe.bugs) place_bug(world, bug);
    for (const Pickup& pickup : keyframe.pickups) place_pickup(world, pickup);
    lay_floor(world, keyframe.floor);
    if (keyframe.hill) world.hill = checked_hill(world.board, *keyframe.hill);
    if (keyframe.next_hill) world.next_hill = checked_hill(world.board, *keyframe.next_hill);
    std::size_t link = 0;
    for_each_snake(world, [&](SeatId id, const Snake& snake) { lay_snake(world, id, snake, keyframe, link); });
    return world;
}

}  // namespace snake
