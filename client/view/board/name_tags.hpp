// Names and saves beside the snakes' heads, where they cover least, and the pointer to the player's new snake.
#pragma once

#include <map>

#include "client/view/board/board_view.hpp"

namespace snake::view {

class NameTags {
public:
    // After the board is drawn, since it looks at the dots. A bot's name is left out if it has no free place, and a
    // person's never. With `for_all`, every person is pointed out as this screen's own are, and the leader is crowned.
    void draw(Canvas& canvas, const BoardView& board, const Frame& frame, bool for_all = false);

private:
    struct Place {
        Rect box;
        bool free = false;
    };

    Place place(Canvas& canvas, Point head, SeatId seat, const std::string& tag);

    std::map<SeatId, std::size_t> places_;  // a tag keeps its side for as long as it can
    std::vector<Rect> taken_;
};

}  // namespace snake::view
