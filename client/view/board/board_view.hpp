// The board as one viewer sees it: a camera, the glitches, and what is still dissolving.
#pragma once

#include "client/view/board/scenery.hpp"
#include "client/view/board/snakes.hpp"
#include "client/view/paint/canvas.hpp"

namespace snake::view {

// Null if the seat has no snake in the picture.
const DrawnSnake* drawn_snake(const Frame& frame, std::optional<SeatId> seat);

class BoardView {
public:
    explicit BoardView(std::uint64_t seed) : glitches_{seed} {}

    // Once for each frame. The camera follows `followed`; the glitches go by the player's own snake alone.
    void advance(const Frame& frame, std::optional<SeatId> followed, Duration elapsed, GlitchStrength strength);

    // Fills the picture's dots. A `scale` of 0 fits the board to the area, or gives it a camera. On an
    // upright screen it may turn the board a quarter clockwise.
    void draw(Canvas& canvas, Rect area, const Frame& frame, int scale);

    // For a big screen: the whole board however small, and everybody's crashes.
    void show_all() { for_all_ = true; }

    // From now on it shows that cell from twice as near, with a burst if it is `struck`.
    void close_in(Cell cell, bool struck);

    // These go by the last `draw`.
    [[nodiscard]] bool shows_all() const { return shows_all_; }
    [[nodiscard]] bool turned() const { return turned_; }
    [[nodiscard]] Rect seen_dots() const { return seen_; }
    [[nodiscard]] Point pixel_of(const DotLayer& layer, const Board& board, Position position) const;

    // A faint snake under all else.
    void show_ghost(std::optional<DrawnSnake> ghost) { ghost_ = std::move(ghost); }

    void forget_remains() {
        dissolving_.clear();
        crashes_.clear();
    }
    [[nodiscard]] Glitches& glitches() { return glitches_; }

private:
    template <class T>
    struct Ageing {
        T what;
        int age_ticks = 0;
    };

    void move_camera(Point board, Point pixels, int pitch);
    void aim(DotLayer& layer, Rect area, Point board);
    void plot(Plotter& plotter, const Frame& frame) const;

    Glitches glitches_;
    Backdrop backdrop_;
    std::optional<DrawnSnake> ghost_;
    std::vector<Ageing<Remains>> dissolving_;
    std::vector<Ageing<Crash>> crashes_;  // of the followed snake
    std::optional<Position> head_;        // of the followed snake, when it was last seen
    std::optional<Position> camera_;
    Duration camera_time_{};  // since the camera last moved
    float lane_shown_ = 0;    // with no camera, the board shrinks to show its lane while a portal is open
    Rect seen_;
    bool shows_all_ = true;
    bool for_all_ = false;
    bool close_ = false;
    bool turned_ = false;
    Dots unturned_dots_;  // kept for its memory
};

}  // namespace snake::view
