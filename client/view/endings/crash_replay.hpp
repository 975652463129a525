// Keeps the moments before a round's last crash, and shows them again slowly and from close by.
#pragma once

#include <deque>

#include "client/view/board/name_tags.hpp"

namespace snake::view {

class CrashReplay {
public:
    static constexpr std::chrono::milliseconds run_up{400};  // as it was played
    static constexpr int slowdown = 3;
    static constexpr std::chrono::milliseconds until_impact = run_up * slowdown;
    static constexpr std::chrono::milliseconds length = until_impact + std::chrono::milliseconds{300};

    // Each frame of a round of one life.
    void record(const Frame& frame, Duration elapsed);

    [[nodiscard]] bool has_crash() const { return !clip_.empty(); }

    // The board at `position` within `length`, and a line that says what happened. `frame` is the present one.
    void draw(Canvas& canvas, Rect area, const Frame& frame, Duration position);

private:
    struct Shot {
        Duration at;
        std::vector<DrawnSnake> snakes;
    };

    Duration now_{};
    std::deque<Shot> recent_;
    std::deque<Shot> clip_;
    Impact impact_;
    std::string caption_;
    BoardView board_{0};
    NameTags tags_;
};

}  // namespace snake::view
