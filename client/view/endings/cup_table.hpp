// A cup's standings after a round: the points count up, and then the rows slide into their new order.
#pragma once

#include "client/view/hud/contenders.hpp"

namespace snake::view {

inline constexpr std::chrono::milliseconds counting_begins{200};
inline constexpr std::chrono::milliseconds counting_ends{650};
inline constexpr std::chrono::milliseconds cup_table_settles{1000};

// Of the points that were `gained`, those that show at that time.
std::uint32_t points_counted(std::uint32_t gained, Duration shown_for);

// Where the rows do not fit, the lowest that are not of this screen are left out.
void draw_cup_table(Canvas& canvas, Rect area, std::vector<Contender> rows, Duration shown_for);

// 0 before `from`, 1 after `to`, and smooth in between.
float eased(Duration time, Duration from, Duration to);

}  // namespace snake::view
