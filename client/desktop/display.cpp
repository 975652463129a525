#include "client/desktop/display.hpp"

#include <X11/Xlib.h>

#include <stdexcept>
#include <string>

namespace snake::view {

void require_display() {
    // Never closed: an X server with no other client resets when its last one goes, and SFML would find it shut.
    static const Display* const display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        const std::string name = XDisplayName(nullptr);
        throw std::runtime_error{
            (name.empty() ? "There is no display: DISPLAY is not set." : "The display " + name + " cannot be opened.") +
            std::string{" snake-server and snake-bot need none."}};
    }
}

}  // namespace snake::view
