// What a client knows of its room beyond the world: the lobby, the match and the last round's result.
#pragma once

#include "shared/protocol/messages.hpp"

namespace snake {

class RoomStatus {
public:
    void set_state(RoomState state);
    void set_result(RoundResult result);
    void update_colours(const Colours& changed);

    // After each tick, and after each keyframe with no delta.
    void follow(const World& world, const Delta* delta);

    // The last that came, so it stays after the connection has ended. None in a room of endless rounds.
    [[nodiscard]] const std::optional<RoomState>& state() const { return state_; }

    // None but during a round's results. Kills and wins are the server's where it has sent them; for a server of
    // protocol 1, which sends none, kills are those that this client saw.
    [[nodiscard]] std::optional<RoundResult> result(std::uint16_t protocol) const;

    // None where the server has sent none: it is of an older version, or this client is a program.
    [[nodiscard]] std::optional<ColourId> colour_of(SeatId seat) const;

private:
    std::optional<RoomState> state_;
    std::vector<std::optional<ColourId>> colours_;  // by seat
    KillCount kills_;
    std::optional<RoundResult> seen_;
    std::optional<RoundResult> sent_;
};

}  // namespace snake
