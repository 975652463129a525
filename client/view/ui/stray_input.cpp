#include "client/view/ui/stray_input.hpp"

namespace snake::view {

void StrayInput::note_press(Point at, float density, Time now) {
    constexpr float reach_css_pixels = 12;
    const int reach = static_cast<int>(reach_css_pixels * density);
    finger_ = {at.x - reach, at.y - reach, 2 * reach, 2 * reach};
    pressed_at_ = now;
    inert_until_ = {};
    typed_at_ = {};
}

void StrayInput::note_new_screen(Time now) {
    inert_until_ = pressed_at_ + double_tap_time;
    if (now < typed_at_ + typing_pause) sentence_ends_by_ = now + longest_sentence;
}

bool StrayInput::swallows(const KeyPress& key, Time now) {
    const bool stray = now < std::min(sentence_ends_by_, typed_at_ + typing_pause) &&
                       (types_text(key) || key.name == "Enter" || key.name == "Backspace");
    if (stray) note_key(key.name != "Enter", now);
    return stray;
}

}  // namespace snake::view
