// What SFML cannot tell or do, and the folders linux and windows each do in their own way. The systems' headers stay
// out of this one, because their macros clash with SFML's names.
#pragma once

#include <SFML/Window/WindowHandle.hpp>
#include <deque>
#include <filesystem>
#include <functional>
#include <memory>

#include "client/view/ui/input.hpp"

namespace snake::view {

struct Monitor {
    Rect area;
    int density = 1;  // its resolution in whole multiples of 96 dpi
};

// Throws std::runtime_error if there is no display, where SFML would abort.
Monitor primary_monitor();

class NativeWindow {
public:
    NativeWindow() = default;
    NativeWindow(const NativeWindow&) = delete;
    NativeWindow& operator=(const NativeWindow&) = delete;
    virtual ~NativeWindow() = default;

    // The keys pressed since the last call, with their places, which SFML 2.5 does not know. A paste shortcut comes as
    // the key "Paste".
    virtual std::deque<KeyPress> poll() = 0;

    // False while it is minimised, on another workspace, or hidden by Show Desktop.
    [[nodiscard]] virtual bool visible() const = 0;

    // Without a new window, as SFML would make.
    virtual void set_full_screen(bool full_screen) = 0;

    // Windows does not return from a poll of events while the window is dragged. It calls this instead, again and
    // again.
    std::function<void()> while_held;
};

std::unique_ptr<NativeWindow> adopt_window(sf::WindowHandle window, Point least_size);

// What the key at a place such as "KeyW" is labelled with, in the keyboard layout that is in force.
std::string key_label(const std::string& place);

// The tags or locales that the user has asked the system for, best first.
std::vector<std::string> system_languages();

// The files of Unifont: Unicode's first plane, and the rest. Throws std::runtime_error if they are not installed.
std::array<std::filesystem::path, 2> unifont_files();

// Hides what libraries print on standard error meanwhile.
void silently(const std::function<void()>& work);

// On standard error, or in a box where there is none.
void report_failure(const std::string& text);

}  // namespace snake::view
