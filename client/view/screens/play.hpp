// What the board, the pad and the big screen share: the controls, the line of chat, banners and the row of buttons.
#pragma once

#include "client/view/scene/cues.hpp"
#include "client/view/screens/room.hpp"

namespace snake::view {

class PlayScreen : public Screen {
public:
    explicit PlayScreen(RoomScreen& under) : room{under} {}

    void on_key(const KeyPress& key) override;
    void on_text(std::string_view text) override;
    [[nodiscard]] bool claims(const KeyPress& key) const override { return typing() && types_text(key); }
    [[nodiscard]] bool typing() const { return chat_.has_value(); }

    // Opens the lobby over this screen, and if it `celebrates`, the podium over that.
    virtual void open_lobby(bool celebrates);

protected:
    // Moves the picture on, and returns the sounds of kills, near misses and a round's end.
    std::vector<Sound> advance_view(Duration elapsed);

    // Plays the sounds of the snakes here, or of the one that is being watched.
    void play_cues();

    // Draws every part of the layout except its `controls`.
    void draw_game(Canvas& canvas, GameLayout layout);
    void draw_status(Canvas& canvas, Rect row);
    void draw_chat_line(Canvas& canvas, Rect area) const;

    // For the first player. With two buttons, left and right are the snake's own, and the others do nothing.
    void steer(Direction seen);

    // Arrows to tap, if the settings ask for them, and with two buttons the halves of the screen. A tap is as a swipe.
    // Call it before adding any button.
    [[nodiscard]] int arrows_height(const Canvas& canvas) const;
    void draw_arrows(Canvas& canvas, Rect area);

    // Why the game stands still, if it does.
    [[nodiscard]] std::optional<Banner> banner() const;

    RoomScreen& room;
    App& app = room.app;
    Stay& stay = room.stay;

private:
    void act(Control control);
    void draw_halves(Canvas& canvas, Rect keys);
    bool edit_chat(const KeyPress& key);
    [[nodiscard]] std::string heading() const;

    std::array<Cues, max_screen_players> cues_;
    std::optional<std::string> chat_;  // the line being typed
    bool shows_figures_ = false;
};

std::unique_ptr<PlayScreen> board_screen(RoomScreen& room);
std::unique_ptr<PlayScreen> pad_screen(RoomScreen& room);
std::unique_ptr<PlayScreen> big_screen(RoomScreen& room);

}  // namespace snake::view
