// Holds a player's newest input, and decides whether their snake may take the step that is due. A snake steps only
// where its player's screen has already been; otherwise it waits, and when it has waited too much it is suspended.
#pragma once

#include <algorithm>
#include <bitset>

#include "server/core/settings.hpp"
#include "shared/game/command.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

// A token bucket that holds `size` tokens, and runs on ticks instead of the clock.
template <int ticks_per_token>
class TickBudget {
public:
    void refill(Ticks time) { debt_ = std::max(Ticks{0}, debt_ - time); }
    [[nodiscard]] std::int64_t left(int size) const { return ((size * cost) - debt_) / cost; }

    bool spend(int size) {
        if (left(size) <= 0) return false;
        debt_ += cost;
        return true;
    }

private:
    static constexpr Ticks cost{ticks_per_token};

    Ticks debt_{};  // the time until it is full again
};

// Keeps a snake from sitting out a trap until the rival has moved on. It counts the ticks that the snake loses there.
class StallDebt {
public:
    // Once a tick; `held` if lag keeps the snake from stepping. Names the trap's owner once the snake has no room for
    // the steps that it owes. A snake that stopped in the open owes nothing, whoever shuts it in later.
    std::optional<SeatId> trapped_by(const World& world, SeatId id, bool held);

private:
    enum class Stall : std::uint8_t { none, trapped, free };

    Stall stall_ = Stall::none;
    Ticks lost_{};
};

class InputBuffer {
public:
    InputBuffer() { turn_input_.turns.reserve(max_turns_in_flight); }

    // For a new connection, whose client may have restarted and forgotten what it had settled.
    void reset();

    // Takes the newest input, which its player gave with the world of `seen_tick` before them.
    void receive(const TurnInput& input, Tick seen_tick);

    // Call it once for each tick of play in which the seat's snake lives. None means: carry on.
    std::optional<Command> command_for(const World& world, SeatId id, const LagSettings& lag);

    // The last look that awaits its answer, if one does.
    [[nodiscard]] const std::optional<LastLook>& open_look() const { return open_look_; }

private:
    std::optional<Command> choose_command(const World& world, SeatId id, const LagSettings& lag);
    [[nodiscard]] Direction heading_for(const Snake& snake) const;
    [[nodiscard]] bool deserves_look(const World& world, SeatId id, const LagSettings& lag) const;

    TurnInput turn_input_;
    Tick seen_tick_;  // the newest world that the player had when they last settled a step
    std::uint32_t life_ = 0;
    TickBudget<ticks_per_second / 2> late_waits_;
    TickBudget<ticks_per_second / 2> look_waits_;   // apart, so that a crowd of rivals does not bring on a suspension
    TickBudget<3 * ticks_per_second> suspensions_;  // refilled only by settled steps, so withheld input earns none
    StallDebt stall_debt_;

    std::bitset<all_directions.size()> looked_;  // the ways that the step now due has had a look at; each gets one
    std::optional<LastLook> open_look_;
};

}  // namespace snake
