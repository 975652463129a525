#include "client/view/ui/gesture.hpp"

#include <cstdlib>
#include <utility>

namespace snake::view {
namespace {

constexpr float swipe_css_pixels = 12;

}  // namespace

Gesture::Gesture(Point at, float density)
    : threshold_{static_cast<int>(swipe_css_pixels * density)}, start_{at}, anchor_{at}, latest_{at} {}

std::optional<Direction> Gesture::move_to(Point at) {
    latest_ = at;
    const Point stroke = at - anchor_;
    const int along = std::max(std::abs(stroke.x), std::abs(stroke.y));
    const int aside = std::min(std::abs(stroke.x), std::abs(stroke.y));
    if (along < threshold_) return std::nullopt;
    anchor_ = at;
    if (direction_ && 2 * along < 3 * aside) return std::nullopt;  // a thumb moves in an arc: a slant is no new turn

    const Direction sideways = stroke.x > 0 ? Direction::right : Direction::left;
    const Direction vertical = stroke.y > 0 ? Direction::down : Direction::up;
    const Direction way = along == std::abs(stroke.x) ? sideways : vertical;
    if (std::exchange(direction_, way) == way) return std::nullopt;
    return way;
}

}  // namespace snake::view
