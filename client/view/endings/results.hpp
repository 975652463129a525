// How things have come out: a round's places, the tally of a match and the standings.
#pragma once

#include "client/view/hud/contenders.hpp"
#include "shared/game/result.hpp"

namespace snake::view {

// `room` may be null, here and below.
// As in "Match point: Zoë". Empty unless one more win would take the match.
std::string match_point_of(const RoomState* room);

// A box in the middle of `area`, with `footer` as its last line. In a cup it holds the cup's table, which moves.
void draw_results(Canvas& canvas, Rect area, const Frame& frame, const RoundResult& result, const RoomState* room,
                  const std::string& footer, Duration shown_for);

// Everyone since the room opened, as far as they fit. Those `here` are marked, and shown before others.
void draw_standings(Canvas& canvas, Rect area, const RoomState& room, const std::vector<SeatId>& here);

}  // namespace snake::view
