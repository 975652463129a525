// Who dies when the due snakes all step at once. Each verdict reads only the plans, never an earlier verdict,
// so seat order cannot change one.
#include "shared/game/tick_builder.hpp"

namespace snake {
namespace {

constexpr std::uint16_t kill_bounty = 10;

// A snake that waits is in motion: holding input back must not win a head-on.
bool in_motion(Draft& draft, SeatId id) { return draft.snake(id).state == SnakeState::moving || draft.plan(id).steps; }

void vacate_tail(Draft& draft, SeatId id) {
    const Thing ahead = draft.board().at(draft.plan(id).ahead).thing;
    const std::uint32_t leaving = cells_leaving(draft.snake(id), ahead == Thing::food || ahead == Thing::bug);
    walk_from_tail(draft.board(), draft.snake(id), leaving, [&](Cell cell) { draft.mark(cell).vacated = true; });
}

void claim_cell_ahead(Draft& draft, SeatId id) {
    Mark& mark = draft.mark(draft.plan(id).ahead);
    mark.contested = mark.head;
    mark.head = true;
    mark.reserved = true;
}

// The longest other snake that enters the same cell. Equals are told apart by their side, not by their seat.
std::optional<SeatId> strongest_contender(Draft& draft, SeatId id) {
    const Cell cell = draft.plan(id).ahead;
    std::optional<SeatId> strongest;
    for (const Direction side : all_directions) {
        const Cell from = draft.board().neighbour(cell, side);
        const Tile tile = draft.board().at(from);
        const SeatId other{tile.owner};
        if (tile.thing != Thing::snake || other == id) continue;
        if (!draft.plan(other).steps || draft.snake(other).head != from || draft.plan(other).ahead != cell) continue;
        if (!strongest || draft.snake(other).length > draft.snake(*strongest).length) strongest = other;
    }
    return strongest;
}

// True if the snake enters the head of `other` from the front.
bool meets_head_on(Draft& draft, SeatId id, SeatId other) {
    return draft.plan(id).ahead == draft.snake(other).head && in_motion(draft, other) &&
           draft.plan(other).heading == opposite(draft.plan(id).heading);
}

void judge_step(Draft& draft, SeatId id) {
    const Cell ahead = draft.plan(id).ahead;
    const Tile tile = draft.board().at(ahead);
    const SeatId owner{tile.owner};
    if (tile.ground == Ground::wall) {
        kill(draft, id, Cause::wall);
    } else if (tile.thing != Thing::snake || draft.mark_at(ahead).vacated) {
        const auto other = draft.mark_at(ahead).contested ? strongest_contender(draft, id) : std::nullopt;
        if (other && draft.snake(*other).length >= draft.snake(id).length) kill(draft, id, Cause::head_on, other);
    } else if (owner == id) {
        kill(draft, id, Cause::self);
    } else if (meets_head_on(draft, id, owner)) {
        kill(draft, id, Cause::head_on, owner);
        kill(draft, owner, Cause::head_on, id);
    } else {
        kill(draft, id, Cause::ran_into, owner);
    }
}

}  // namespace

void kill(Draft& draft, SeatId id, Cause cause, std::optional<SeatId> other) {
    if (draft.plan(id).dies) return;
    draft.plan(id).dies = true;
    const bool earned = other && in_motion(draft, *other) && !draft.plan(*other).held;
    draft.delta.events.emplace_back(event::Died{id, cause, other, earned ? kill_bounty : std::uint16_t{0}});
    draft.corpses.push_back({draft.snake(id).head, id});
    --draft.snakes;
}

void resolve_collisions(Draft& draft) {
    for (const SeatId id : draft.movers) vacate_tail(draft, id);
    for (const SeatId id : draft.movers) claim_cell_ahead(draft, id);
    for (const SeatId id : draft.movers) judge_step(draft, id);
}

}  // namespace snake
