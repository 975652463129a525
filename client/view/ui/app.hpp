// The game as a stack of screens. It takes input and time, and gives a picture and sounds: no window is needed.
#pragma once

#include <memory>

#include "client/view/device/device.hpp"
#include "client/view/paint/canvas.hpp"
#include "client/view/sound/headroom.hpp"
#include "client/view/ui/gesture.hpp"
#include "client/view/ui/input.hpp"
#include "client/view/ui/stray_input.hpp"

namespace snake::view {

class Screen {
public:
    // What a screen reader says on entering it.
    struct Introduction {
        std::string title;
        std::string text;
    };

    virtual ~Screen() = default;

    // Every screen of the stack is updated, so that a game goes on under its menu. Only the top one gets input.
    virtual void update(Time /*now*/, Duration /*elapsed*/) {}
    virtual void draw(Canvas& canvas) = 0;
    virtual void on_key(const KeyPress& key) = 0;
    virtual void on_text(std::string_view /*text*/) {}

    // A moving finger gives both. A game listens to the one, and a list to the other.
    virtual void on_swipe(Direction /*direction*/) {}
    virtual void on_drag(Point /*by*/) {}

    // True if the screen takes the key as it is, as for typing, so that it must not act as the control it is bound to.
    [[nodiscard]] virtual bool claims(const KeyPress& /*key*/) const { return false; }

    // The window is being closed. True if the screen asks the player first, and quits by itself if they agree.
    virtual bool questions_quitting() { return false; }

    // A link has been opened again. True if it leads to where this screen already is.
    virtual bool takes_link(const ServerAddress& /*link*/) { return false; }

    // True if the screen below is drawn first.
    [[nodiscard]] virtual bool overlays() const { return false; }

    virtual Introduction introduction() { return {}; }

    // True for a big screen and its pads, where the automatic theme is night.
    [[nodiscard]] virtual bool prefers_night() const { return false; }
};

using ScreenPtr = std::unique_ptr<Screen>;

class App : public Device {
public:
    App(Profile& profile, Platform platform) : Device{profile, std::move(platform)} {}
    ~App();

    // For the main loop. `frame` is the whole of a frame: it runs the network, draws, and returns the sounds to play.
    void handle(const UserInput& input);
    std::vector<Sound> frame(Time now, Canvas& canvas);

    // In place of `frame` while nothing can be seen: it keeps the game connected.
    void update_unseen(Time now);
    [[nodiscard]] bool running() const { return !screens_.empty(); }

    // True if the player is already where that link leads, and so nothing is to be opened.
    bool takes_link(const ServerAddress& link) {
        return std::ranges::any_of(screens_, [&](const ScreenPtr& screen) { return screen->takes_link(link); });
    }

    // Why the program should end with a failure, if it should.
    [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

    // For the screens. Closing one closes those above it; they all live until the next frame.
    void open(ScreenPtr screen);
    void close(const Screen& screen);
    void close_above(const Screen& screen);
    void close_to_title() { close_above(*screens_.front()); }
    void replace(const Screen& screen, ScreenPtr successor);
    void quit(std::optional<std::string> failure = {});

    // Puts another in its place, and leaves those above it open.
    void exchange(const Screen& screen, ScreenPtr successor);

    void play(Sound sound) { sounds_.push_back(sound); }
    void play(const std::vector<Sound>& sounds) { sounds_.insert(sounds_.end(), sounds.begin(), sounds.end()); }

    [[nodiscard]] bool on_top(const Screen& screen) const { return running() && screens_.back().get() == &screen; }
    [[nodiscard]] bool on_title() const { return screens_.size() == 1; }
    [[nodiscard]] bool takes_text() const { return running() && screens_.back()->claims({"A"}); }
    [[nodiscard]] bool takes_tab() const;  // as other than a way to the next control
    [[nodiscard]] bool focused() const { return focused_ && !hidden(); }
    [[nodiscard]] const std::vector<Hotspot>& hotspots() const { return hotspots_; }

    // For a screen reader: the top screen, and its hotspots that are `spoken`. The number changes with the screen.
    [[nodiscard]] Screen& top() const { return *screens_.back(); }
    [[nodiscard]] int screen_number() const { return screen_number_; }
    [[nodiscard]] const std::vector<Hotspot>& controls() const { return controls_; }

    // The pad that the latest press came from. None after a key, a click or a tap.
    [[nodiscard]] std::optional<int> pad_in_hand() const { return pad_in_hand_; }
    [[nodiscard]] bool touch_screen() const { return touch_screen_; }

private:
    void advance(Time now);
    void draw(Canvas& canvas);
    void press(KeyPress key);
    void touch(const Touch& touch);
    void click(Point at);
    void move_pointer(const PointerMove& move);
    void drag(Point at);
    void ask_to_quit();
    void note_new_screen();
    [[nodiscard]] Time now() const { return updated_at_.value_or(Time{}); }
    [[nodiscard]] std::optional<Hotspot> hotspot_at(Point at) const;

    std::vector<ScreenPtr> screens_;
    std::vector<ScreenPtr> closed_;
    std::vector<Hotspot> hotspots_;  // of the last picture
    std::vector<Hotspot> controls_;
    int screen_number_ = 0;
    std::map<int, Gesture> fingers_;
    std::function<void(Point)> dragged_;  // the click of the hotspot that a finger or the pointer holds
    StrayInput stray_;
    float density_ = 1;
    bool touch_screen_ = false;
    std::vector<Sound> sounds_;
    Headroom headroom_;
    std::optional<Time> updated_at_;
    std::optional<std::string> failure_;
    std::optional<int> pad_in_hand_;
    bool quit_questioned_ = false;  // the player has been asked once, so the next request to quit is obeyed
    bool focused_ = true;
    bool key_was_control_ = false;
};

}  // namespace snake::view
