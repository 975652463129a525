// The tick being decided: the rules' working notes, and the phases that fill them in. Private to Rules.
#pragma once

#include <utility>

#include "shared/game/alleys.hpp"
#include "shared/game/modes/paint.hpp"
#include "shared/game/rules.hpp"

namespace snake {

// What one seat does in this tick.
struct Plan {
    bool taken = false;    // after the commands so far
    bool leaving = false;  // the player who sat here when the tick began
    bool stalled = false;  // its snake waits, or is suspended or resumed, by a command
    bool turned = false;
    bool steps = false;
    bool eats = false;
    bool dies = false;
    bool spawns = false;
    Direction heading = Direction::up;
    Cell ahead;
};

// What is known of a cell beyond what the board shows.
struct Mark {
    bool vacated : 1 = false;    // a tail leaves it
    bool reserved : 1 = false;   // something will be there, or it must stay clear
    bool head : 1 = false;       // a head enters it or spawns there
    bool contested : 1 = false;  // more than one head enters it
};

struct TickBuilder {
    RulesTraits rules;
    const World* world = nullptr;
    const HouseRules* house = nullptr;
    Rng* rng = nullptr;
    Tick tick;
    Delta delta;

    std::vector<Plan> plans;       // by seat
    std::vector<SeatId> movers;    // the snakes that are due; once the commands are in, those that step
    std::vector<SeatId> expiring;  // out of hunger or of suspension, unless this tick saves them
    std::vector<SeatId> snakeless;
    std::vector<SeatId> corpses;
    std::vector<Event> seat_changes;  // they close the delta, so that no event names a seat just freed
    std::vector<int> meal_levels;     // the eater's level for each food eaten
    int snakes = 0;                   // alive after this tick's deaths and spawns so far
    int bugs = 0;                     // likewise
    int pickups = 0;                  // likewise
    bool shared_screen = false;
    LoopSearch loop_search;

    [[nodiscard]] const Board& board() const { return world->board; }
    [[nodiscard]] const ModeTraits& traits() const { return traits_of(world->setup.mode); }
    [[nodiscard]] const Snake& snake(SeatId id) const { return *world->seats[id.value].snake; }
    Plan& plan(SeatId id) { return plans[id.value]; }
    void emit(auto event) { delta.events.emplace_back(std::move(event)); }

    [[nodiscard]] Mark mark_at(Cell cell) const { return marks_[board().index(cell)]; }
    Mark& mark(Cell cell) { return marks_[marked_.emplace_back(board().index(cell))]; }

    // Empty now and still so after this tick.
    [[nodiscard]] bool free(Cell cell) const { return board().at(cell).empty() && !mark_at(cell).reserved; }

    // True if nothing new may be put there, since no snake could come out again.
    [[nodiscard]] bool shuns(Cell cell) const {
        return rules.shuns_blind_alleys && !house->walls.empty() && in_blind_alley(board(), cell);
    }

    // Costs what the last tick marked, not the board's area.
    void clear_marks() {
        for (const std::size_t index : marked_) marks_[index] = {};
        marked_.clear();
        if (marks_.size() < board().area()) marks_.resize(board().area());
    }

private:
    std::vector<Mark> marks_;
    std::vector<std::size_t> marked_;
};

// True where the snake that goes furthest wins. Time spent standing still then buys nothing.
inline bool won_by_distance(const World& world, const RulesTraits& rules) {
    return rules.standing_still_loses && traits_of(world.setup.mode).endless_tails;
}

// The speed of a snake that has eaten this much.
Pace pace_for(std::uint32_t eaten, bool tron, Speed speed);
Pace at_speed(Pace normal, Speed speed);

// collisions.cpp
void kill(TickBuilder& builder, SeatId id, Cause cause, std::optional<SeatId> other = std::nullopt);
void resolve_collisions(TickBuilder& builder);

// items.cpp
void feed_survivors(TickBuilder& builder);
void renew_items(TickBuilder& builder);
std::optional<SeatId> survivor_entering(TickBuilder& builder, Cell cell);
std::optional<Cell> find_item_cell(const TickBuilder& builder, Rng rng,
                                   bool (*suits)(const TickBuilder&, Cell) = nullptr);

// pickups_in_play.cpp
std::uint32_t cut_due(const Snake& snake, Tick tick);  // the length to cut it to at that tick, or zero
void settle_pickups(TickBuilder& builder);
void renew_pickups(TickBuilder& builder);

// spawns.cpp
void spawn_snakes(TickBuilder& builder);
bool head_nearby(const TickBuilder& builder, Cell centre, int head_distance);

// rounds.cpp
event::RoundBegan begin_round(const World& world, const HouseRules& house, Rng& rng);
std::optional<event::RoundEnded> end_round(const World& world, const RulesTraits& rules, bool called);
void settle_steps_owed(TickBuilder& builder);

}  // namespace snake
