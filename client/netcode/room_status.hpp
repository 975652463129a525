// What a client knows of its room beyond the world: the lobby, the match and the last round's result.
#pragma once

#include "shared/protocol/messages.hpp"

namespace snake {

class RoomStatus {
public:
    void set_state(RoomState state);
    void set_result(RoundResult result);

    // After each tick and each keyframe.
    void follow(const World& world);

    // The last that came, so it stays after the connection has ended. None in a room of endless rounds.
    [[nodiscard]] const std::optional<RoomState>& state() const { return state_; }

    // None but during a round's results, once the server has sent them.
    [[nodiscard]] std::optional<RoundResult> result() const;

private:
    std::optional<RoomState> state_;
    std::optional<RoundResult> seen_;  // worked out from the world
    std::optional<RoundResult> sent_;  // by the server
};

}  // namespace snake
