// Small worlds and pictures for the view's tests.
#pragma once

#include <doctest/doctest.h>

#include "client/view/board/board_view.hpp"

namespace snake::view {

inline constexpr Duration one_tick = std::chrono::ceil<Duration>(Ticks{1});

// Text is as wide as in Unifont: Chinese and Japanese letters are twice as wide as the rest.
inline Surface surface_of(Point size, float density = 1, bool touch = false) {
    const auto width = [](std::string_view text) {
        int pixels = 0;
        for (const std::string_view character : split_characters(text)) {
            if (character != isolate_begin && character != isolate_end && character != "\u200E")
                pixels += character >= "\u2E80" && character < "\uFFFF" ? 16 : 8;
        }
        return pixels;
    };
    return {size, width, density, touch};
}

// A frame with a straight snake of five cells in each of two seats, heading right. Seat 0's head is at 14, 10.
struct Tableau {
    explicit Tableau(const Setup& setup = {}) : world{setup} {
        world.round.phase = Phase::playing;
        for (std::uint16_t id = 0; id < 2; ++id) {
            DrawnSnake drawn{.seat = {id}};
            for (int x = 14; x >= 10; --x) drawn.path.push_back(cell_at(x, 10 + (5 * id)));
            world.seats[id] = {.taken = true,
                               .snake = Snake{.head = drawn.path[0], .state = SnakeState::moving, .starves_at = {900}},
                               .name = "one",
                               .colour = static_cast<ColourId>(id)};
            frame.snakes.push_back(drawn);
        }
    }
    Tableau(const Tableau&) = delete;
    Tableau& operator=(const Tableau&) = delete;
    ~Tableau() = default;

    Snake& snake(int seat) { return *world.seats[static_cast<std::size_t>(seat)].snake; }

    // One tick later.
    Picture draw(BoardView& view, GlitchStrength strength = GlitchStrength::full) const {
        view.advance(frame, frame.own, one_tick, strength);
        Picture picture;
        Canvas canvas{picture, surface_of({1280, 720})};
        view.draw(canvas, {0, 0, 1040, 640}, frame, 0);
        return picture;
    }
    [[nodiscard]] Dots dots() const {
        BoardView view{1};
        return draw(view).board.dots;
    }

    World world;
    Frame frame{.world = &world, .own = SeatId{0}};
};

}  // namespace snake::view
