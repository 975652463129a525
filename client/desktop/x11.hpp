// What SFML 2.5 cannot tell or do, over a connection of our own to the X server: where a key is, how large and dense
// the monitor is, whether the window can be seen, and full screen without a new window.
// Xlib stays out of this header, because its macros clash with SFML's names.
#pragma once

#include <deque>

#include "client/view/ui/input.hpp"

struct _XDisplay;  // NOLINT(bugprone-reserved-identifier): Xlib's own name

namespace snake::view {

// Throws std::runtime_error if there is no display, where SFML would abort.
_XDisplay* x11_display();

struct Monitor {
    Rect area;
    int density = 1;  // its resolution in whole multiples of 96 dpi
};

Monitor primary_monitor();

class X11Window {
public:
    explicit X11Window(unsigned long id);

    // Reads what has happened since the last call. A paste shortcut comes as the key "Paste".
    std::deque<KeyPress> poll();

    // False while it is minimised, on another workspace, or hidden by Show Desktop.
    [[nodiscard]] bool visible() const { return visible_; }
    void set_full_screen(bool full_screen);
    void set_least_size(Point size) const;

private:
    [[nodiscard]] bool query_visible() const;

    unsigned long id_;
    std::optional<Rect> windowed_;  // to return to, where no window manager remembers it
    bool visible_ = true;
    std::array<bool, 256> held_{};  // by key code
};

}  // namespace snake::view
