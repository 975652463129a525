// The real window: it gives the player's input and shows Pictures. Nothing of SFML gets past this header.
#pragma once

#include <functional>
#include <memory>

#include "client/view/paint/canvas.hpp"
#include "client/view/ui/input.hpp"

namespace snake::view {

class Window {
public:
    // A side of 0 suits the monitor. Throws std::runtime_error if there is no display, or no Unifont.
    explicit Window(Point size);
    ~Window();

    // A window that cannot be seen reports that it has lost the focus.
    std::vector<UserInput> poll();
    void show(const Picture& picture);
    void set_full_screen(bool full_screen);

    // Where dragging the window holds up `poll`, this is called meanwhile. It must not poll.
    void while_held(std::function<void()> work);

    [[nodiscard]] bool visible() const;
    [[nodiscard]] Surface surface() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

void copy_to_clipboard(const std::string& text);

}  // namespace snake::view
