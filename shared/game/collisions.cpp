// Who dies when the due snakes all step at once. Each verdict reads only the plans, never an earlier verdict,
// so seat order cannot change one.
#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

constexpr std::uint16_t kill_bounty = 10;

// A snake that waits is in motion: holding input back must not win a head-on.
bool in_motion(TickBuilder& builder, SeatId id) {
    return builder.snake(id).state == SnakeState::moving || builder.plan(id).steps;
}

void vacate_tail(TickBuilder& builder, SeatId id) {
    const std::uint32_t leaving = cells_leaving(builder.snake(id), builder.board().at(builder.plan(id).ahead).edible());
    walk_from_tail(builder.board(), builder.snake(id), leaving, [&](Cell cell) { builder.mark(cell).vacated = true; });
}

void claim_cell_ahead(TickBuilder& builder, SeatId id) {
    Mark& mark = builder.mark(builder.plan(id).ahead);
    mark.contested = mark.head;
    mark.head = true;
    mark.reserved = true;
}

// The longest other snake that enters the same cell. Equals are told apart by their side, not by their seat.
std::optional<SeatId> strongest_contender(TickBuilder& builder, SeatId id) {
    const Cell cell = builder.plan(id).ahead;
    std::optional<SeatId> strongest;
    for (const Direction side : all_directions) {
        const Cell from = builder.board().neighbour(cell, side);
        if (rival_head_in(*builder.world, id, from) == nullptr) continue;
        const SeatId other{builder.board().at(from).owner};
        if (!builder.plan(other).steps || builder.plan(other).ahead != cell) continue;
        if (!strongest || builder.snake(other).length > builder.snake(*strongest).length) strongest = other;
    }
    return strongest;
}

// True if the snake enters the head of `other` from the front. That also kills a stopped snake where a
// round has one life, or a player could win a head-on by cutting their link.
bool meets_head_on(TickBuilder& builder, SeatId id, SeatId other) {
    const bool strict = builder.rules.standing_still_loses && !builder.traits().drop_in;
    const bool exposed = in_motion(builder, other) || (strict && is_stopped(builder.snake(other)));
    return builder.plan(id).ahead == builder.snake(other).head && exposed &&
           builder.plan(other).heading == opposite(builder.plan(id).heading);
}

void judge_step(TickBuilder& builder, SeatId id) {
    const Cell ahead = builder.plan(id).ahead;
    const Tile tile = builder.board().at(ahead);
    const SeatId owner{tile.owner};
    if (tile.ground == Ground::wall) {
        kill(builder, id, Cause::wall);
    } else if (tile.thing != Thing::snake || builder.mark_at(ahead).vacated) {
        const auto other = builder.mark_at(ahead).contested ? strongest_contender(builder, id) : std::nullopt;
        if (other && builder.snake(*other).length >= builder.snake(id).length) kill(builder, id, Cause::head_on, other);
    } else if (owner == id) {
        kill(builder, id, Cause::self);
    } else if (meets_head_on(builder, id, owner)) {
        kill(builder, id, Cause::head_on, owner);
        kill(builder, owner, Cause::head_on, id);
    } else {
        kill(builder, id, Cause::ran_into, owner);
    }
}

}  // namespace

void kill(TickBuilder& builder, SeatId id, Cause cause, std::optional<SeatId> other) {
    if (builder.plan(id).dies) return;
    builder.plan(id).dies = true;
    const bool earned = other && in_motion(builder, *other) && !builder.plan(*other).stalled &&
                        side_of(*builder.world, *other) != side_of(*builder.world, id) &&
                        !won_by_distance(*builder.world, builder.rules) && !builder.traits().own_scoring;
    builder.emit(event::Died{id, cause, other, earned ? kill_bounty : std::uint16_t{0}});
    builder.corpses.push_back(id);
    --builder.snakes;
}

void resolve_collisions(TickBuilder& builder) {
    for (const SeatId id : builder.movers) vacate_tail(builder, id);
    for (const SeatId id : builder.movers) claim_cell_ahead(builder, id);
    for (const SeatId id : builder.movers) judge_step(builder, id);
}

}  // namespace snake
