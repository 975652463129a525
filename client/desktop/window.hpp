// The real window: it turns SFML's events into UserInput and shows Pictures. Nothing of SFML gets past this header.
#pragma once

#include <memory>

#include "client/view/paint/canvas.hpp"
#include "client/view/ui/input.hpp"

namespace snake::view {

inline constexpr Point smallest_window{512, 384};

class Window {
public:
    // Throws std::runtime_error if there is no display, or no Unifont.
    Window(Point size, bool full_screen);
    ~Window();

    std::vector<UserInput> poll();
    void show(const Picture& picture);
    void set_full_screen(bool full_screen);

    [[nodiscard]] Point size() const;
    [[nodiscard]] GlyphWidth glyph_width() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace snake::view
