// Follows one finger from landing to lifting, and tells a tap from swipes.
#pragma once

#include <optional>

#include "client/view/paint/geometry.hpp"
#include "shared/game/types.hpp"

namespace snake::view {

class Gesture {
public:
    // `density` is the Surface's.
    Gesture(Point at, float density);

    // A direction as soon as the finger has clearly gone a new way, so that swipes chain without lifting.
    std::optional<Direction> move_to(Point at);

    // What the finger landed on has gone. It may still swipe.
    void cancel_tap() { may_tap_ = false; }

    [[nodiscard]] Point start() const { return start_; }
    [[nodiscard]] Point latest() const { return latest_; }
    [[nodiscard]] bool is_tap() const { return may_tap_ && !direction_; }

private:
    int threshold_;
    Point start_;
    Point anchor_;  // where the present stroke is measured from
    Point latest_;
    std::optional<Direction> direction_;
    bool may_tap_ = true;
};

}  // namespace snake::view
