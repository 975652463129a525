// The game as a stack of screens. It takes input and time, and gives a picture and sounds: no window is needed.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "client/profile/profile.hpp"
#include "client/view/device/platform.hpp"
#include "client/view/paint/canvas.hpp"
#include "client/view/sound/headroom.hpp"
#include "client/view/stay/last_round.hpp"
#include "client/view/ui/gesture.hpp"
#include "client/view/ui/input.hpp"
#include "client/view/ui/stray_input.hpp"

namespace snake::view {

class Screen {
public:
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

    // True if the screen below is drawn first.
    [[nodiscard]] virtual bool overlays() const { return false; }

    // True for a big screen and its pads, where the automatic theme is night.
    [[nodiscard]] virtual bool prefers_night() const { return false; }
};

using ScreenPtr = std::unique_ptr<Screen>;

// What lasts until the program ends or the tab closes. The page carries the first three across a reload.
struct Visit {
    std::string fragment{};  // of the link to the room that the player is in, or last was; empty on the title
    bool spectate = false;
    std::map<std::string, std::string> passwords{};  // that servers have taken, by address
    std::string party_password{};                    // of the parties hosted here
    std::optional<Footage> last_round{};
};

class App {
public:
    App(Profile& profile, Platform platform) : profile_{&profile}, platform_{std::move(platform)} {}
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    // For the main loop. `frame` is the whole of a frame: it runs the network, draws, and returns the sounds to play.
    void handle(const UserInput& input);
    std::vector<Sound> frame(Time now, Canvas& canvas);

    // In place of `frame` while nothing can be seen: it keeps the game connected.
    void update_unseen(Time now);
    [[nodiscard]] bool running() const { return !screens_.empty(); }

    // Why the program should end with a failure, if it should.
    [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

    // For the screens. Closing one closes those above it; they all live until the next frame.
    void open(ScreenPtr screen);
    void close(const Screen& screen);
    void close_above(const Screen& screen);
    void close_to_title() { close_above(*screens_.front()); }
    void replace(const Screen& screen, ScreenPtr successor);
    void quit(std::optional<std::string> failure = {});

    // Shows a sentence for a while, and logs it.
    void notify(std::string text);

    // Puts it on the clipboard, and says so.
    void copy(const std::string& text);

    void play(Sound sound) { sounds_.push_back(sound); }

    [[nodiscard]] bool on_top(const Screen& screen) const { return running() && screens_.back().get() == &screen; }
    [[nodiscard]] bool on_title() const { return screens_.size() == 1; }
    [[nodiscard]] bool takes_text() const { return running() && screens_.back()->claims({"A"}); }
    [[nodiscard]] bool focused() const { return focused_ && !hidden_; }
    [[nodiscard]] bool hidden() const { return hidden_; }
    [[nodiscard]] Visit& visit() { return visit_; }
    [[nodiscard]] Profile& profile() { return *profile_; }
    [[nodiscard]] const ClientSettings& settings() const { return profile_->settings(); }
    [[nodiscard]] const std::string& player_name() const {
        return platform_.name.empty() ? settings().name : platform_.name;
    }
    [[nodiscard]] const Platform& platform() const { return platform_; }

    [[nodiscard]] const std::vector<Hotspot>& hotspots() const { return hotspots_; }

    // The pad that the latest press came from. None after a key, a click or a tap.
    [[nodiscard]] std::optional<int> pad_in_hand() const { return pad_in_hand_; }
    [[nodiscard]] bool touch_screen() const { return touch_screen_; }

    // A key's name from the bindings, as the player's own keyboard or pad labels it.
    [[nodiscard]] std::string key_label(const std::string& name) const;

    // Saves the name, and uses it from now on in place of the command line's.
    void rename(const std::string& name);

    template <class T>
    void set(T ClientSettings::* setting, const T& value) {
        profile_->change_settings([&](ClientSettings& settings) { settings.*setting = value; });
    }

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

    Profile* profile_;
    Platform platform_;
    std::vector<ScreenPtr> screens_;
    std::vector<ScreenPtr> closed_;
    std::vector<Hotspot> hotspots_;  // of the last picture
    std::map<int, Gesture> fingers_;
    std::function<void(Point)> dragged_;  // the click of the hotspot that a finger or the pointer holds
    StrayInput stray_;
    Visit visit_;
    float density_ = 1;
    bool touch_screen_ = false;
    std::vector<Sound> sounds_;
    Headroom headroom_;
    std::deque<std::string> notices_;
    Duration notice_shown_for_{};
    std::optional<Time> updated_at_;
    std::optional<std::string> failure_;
    std::optional<int> pad_in_hand_;
    bool quit_questioned_ = false;  // so the next request is obeyed
    bool focused_ = true;
    bool hidden_ = false;
    bool key_was_control_ = false;
};

}  // namespace snake::view
