// Decides whether a player's snake may take the step that is due. A snake steps only where its player's screen has
// already been; otherwise it waits, and when it has waited too much it is suspended.
#pragma once

#include "server/core/settings.hpp"
#include "shared/game/command.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

class InputBuffer {
public:
    InputBuffer() { turn_input_.turns.reserve(max_turns_in_flight); }

    // Takes the steering of the newest Input.
    void receive(const TurnInput& turn_input);

    // For a new connection, whose client may have restarted and forgotten what it had settled.
    void reset();

    // Call it once for each tick of play in which the snake lives. None means: carry on.
    std::optional<Command> command_for(SeatId id, std::uint32_t life, const Snake& snake, Tick tick,
                                       const LagSettings& lag);

private:
    [[nodiscard]] std::optional<Command> turn_for(SeatId id, const Snake& snake) const;

    TurnInput turn_input_;
    std::uint32_t life_ = 0;
    Ticks debt_{};  // the time that the wait budget needs to be full again
    int suspensions_ = 0;
};

}  // namespace snake
