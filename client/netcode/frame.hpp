// All that the view is handed for one picture, whether of a live game, a replay or the title's bots.
#pragma once

#include "shared/game/delta.hpp"

namespace snake {

// How fast a drawn head makes up lost ground, in multiples of its snake's speed.
inline constexpr double catch_up_speed = 2;

// Of a guard. A fall in `left` within one life is a save.
struct Saves {
    int each_life = 0;
    int left = 0;
};

// A snake between two steps.
struct DrawnSnake {
    SeatId seat;

    // Neighbouring cells, head first, at least two; neighbours may lie across the board's edge. The head's centre is
    // `head_fill` of the way from path[1] to path[0], and the tail's is `tail_fill` of the way from the last cell
    // but one to the last. Both run from 0 to 1.
    std::vector<Cell> path;
    float head_fill = 1;
    float tail_fill = 1;

    Direction eyes = Direction::right;  // the player's own look the way of the next turn as soon as it is pressed
    SnakeState state = SnakeState::moving;
    bool tron = false;
    std::optional<Cell> extrapolated_head;  // a rival's head at the player's own tick, if it goes straight on
    Ticks lead{};                           // of a predicted snake's clock over the frame's world
    Saves saves{};
};

// Where and how a snake has died by a collision.
struct Impact {
    Cell cell;  // that its head was entering
    Cause cause = Cause::wall;
    std::optional<SeatId> other;
};

// Cells that a snake has just lost other than by moving on, head first: its whole body, or a shed TRON tail.
struct Remains {
    SeatId seat;
    std::vector<Cell> cells;
    std::optional<Impact> impact{};
};

struct Frame {
    const World* world = nullptr;  // for items, seats and clocks; null while there is nothing to show
    float fraction = 0;            // ticks past `world->tick`: over 1 while no news comes
    std::vector<DrawnSnake> snakes;
    std::optional<SeatId> own;
    std::vector<SeatId> companions;  // of the other players at this screen

    // In an outage and after it: the cells that the player has steered and the snake has yet to follow, nearest first.
    std::vector<Cell> replay_path;

    // Since the last frame.
    int ticks = 0;
    std::vector<Event> events;  // an Ate with `pace.tron` is a bug
    std::vector<Remains> remains;
    bool snapped_back = false;  // a suspension has returned the player's snake to its confirmed cell
    bool pulled_back = false;   // a rival has turned out to be in the way of its head
};

}  // namespace snake
