// Names beside the snakes' heads, placed where they cover nothing, and the pointer to the player's new snake.
#pragma once

#include <map>

#include "client/view/board/board_view.hpp"

namespace snake::view {

class NameTags {
public:
    // After the board is drawn, since it looks at the dots. A name with no free place is left out. With `for_all`,
    // every person is pointed out as this screen's own are.
    void draw(Canvas& canvas, const BoardView& board, const Frame& frame, bool for_all = false);

private:
    std::optional<Rect> place(Canvas& canvas, Point head, SeatId seat, const std::string& name);

    std::map<SeatId, std::size_t> places_;  // a tag keeps its side for as long as it can
    std::vector<Rect> taken_;
};

}  // namespace snake::view
