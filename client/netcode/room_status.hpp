// What a client knows of its room beyond the world: the lobby, the match and the last round's result.
#pragma once

#include "shared/protocol/messages.hpp"

namespace snake {

class RoomStatus {
public:
    void set_state(RoomState state);
    void set_result(RoundResult result);

    void set_guards(Guards guards) { guards_ = std::move(guards); }

    // Null for a seat that has none.
    [[nodiscard]] const Guard* guard_of(SeatId seat) const {
        const auto found = std::ranges::find(guards_.all, seat, &Guard::seat);
        return found != guards_.all.end() ? &*found : nullptr;
    }

    // After each tick and each keyframe.
    void follow(const World& world);

    // The last that came, so it stays after the connection has ended. None in a room of endless rounds.
    [[nodiscard]] const std::optional<RoomState>& state() const { return state_; }

    // None but during a round's results, once the server has sent them.
    [[nodiscard]] std::optional<RoundResult> result() const;

private:
    std::optional<RoomState> state_;
    Guards guards_;
    std::optional<RoundResult> seen_;
    std::optional<RoundResult> sent_;
};

}  // namespace snake
