// The whole picture of a game, live or replayed: board, numbers, scoreboard and feed.
#pragma once

#include "client/view/board/board_view.hpp"
#include "client/view/board/moments.hpp"
#include "client/view/board/name_tags.hpp"
#include "client/view/endings/results.hpp"
#include "client/view/endings/round_ending.hpp"
#include "client/view/hud/feed.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/layout.hpp"

namespace snake::view {

// What only the screen knows.
struct Captions {
    std::string room;
    std::optional<std::uint32_t> hi_score{};
    std::optional<Banner> banner{};  // in place of the game's own
    bool under_menu = false;         // so no banner is drawn
    bool steerable = false;          // a live game, where steering chooses whom to watch
    const RoomState* match = nullptr;
    std::optional<RoundResult> result{};  // during a round's results
};

enum class Showing : std::uint8_t { game, big_screen, replay };

class GameView {
public:
    explicit GameView(std::uint64_t seed, Showing showing = Showing::game);

    // Once for each frame that has a world. Returns the sounds of kills, near misses and a round's end.
    std::vector<Sound> advance(const Frame& frame, Duration elapsed, const ClientSettings& settings,
                               const RoomState* match = nullptr);

    // A picture is made by these three, in order, with whatever the screen adds in between.
    GameLayout begin(Canvas& canvas, int controls_height = 0);
    void draw(Canvas& canvas, GameLayout layout, const Frame& frame, const Captions& captions,
              const ClientSettings& settings);
    void finish(Canvas& canvas) { board_.glitches().tear_picture(canvas.picture()); }

    // Follows the snake so many places down the scoreboard. A player with a snake follows that regardless.
    void follow_next(const World& world, int places);

    // In a replay: follows the player of that name whenever they have a seat, dead or alive.
    void stay_with(std::string name) { chosen_ = std::move(name); }

    // The board's direction for one in the last picture.
    [[nodiscard]] Direction on_board(Direction seen) const { return board_.turned() ? anticlockwise(seen) : seen; }

    // After a jump in time.
    void forget_past() {
        feed_ = {};
        moments_ = {};
        board_.forget_remains();
    }

    void show_ghost(std::optional<DrawnSnake> ghost) { board_.show_ghost(std::move(ghost)); }
    void tear() { board_.glitches().tear(); }
    [[nodiscard]] Feed& feed() { return feed_; }
    [[nodiscard]] std::optional<SeatId> followed() const { return followed_; }

private:
    void choose_followed(const Frame& frame);
    void note_death(const Frame& frame, Duration elapsed);
    [[nodiscard]] std::optional<Banner> own_banner(const Frame& frame) const;
    void draw_numbers(Canvas& canvas, Rect strip, const Frame& frame, const Captions& captions);
    void draw_notices(Canvas& canvas, Rect area, const Frame& frame, const Captions& captions);
    [[nodiscard]] std::string footnote(const Frame& frame, bool steerable) const;

    Showing showing_;
    BoardView board_;
    Moments moments_;
    RoundEnding ending_;
    NameTags tags_;
    Feed feed_;
    std::optional<SeatId> followed_;
    std::optional<SeatId> clicked_;  // on the scoreboard, since the last frame
    Point board_dots_;               // of a board that should fill the screen: a party's, or a big screen's
    std::string chosen_;
    std::string death_;
    Duration death_shown_for_{};
    Point last_head_;  // of the player's snake, which banners keep clear of
};

}  // namespace snake::view
