#include "client/view/ui/stray_input.hpp"

namespace snake::view {

void StrayInput::note_press(Point at, float density, Time now) {
    constexpr float reach_css_pixels = 12;
    const int reach = static_cast<int>(reach_css_pixels * density);
    finger_ = {at.x - reach, at.y - reach, 2 * reach, 2 * reach};
    second_tap_by_ = now + double_tap_time;
    inert_until_ = {};
    next_letter_by_ = {};
}

void StrayInput::note_key(bool typed_into_field, Time now) {
    next_letter_by_ = typed_into_field ? now + typing_pause : Time{};
    sentence_ends_by_ = {};
}

void StrayInput::note_new_screen(Time now) {
    inert_until_ = second_tap_by_;
    if (now < next_letter_by_) sentence_ends_by_ = now + longest_sentence;
}

bool StrayInput::swallows(const KeyPress& key, Time now) {
    const bool stray = now < std::min(sentence_ends_by_, next_letter_by_) &&
                       (types_text(key) || key.name == "Enter" || key.name == "Backspace");
    if (stray) next_letter_by_ = key.name == "Enter" ? Time{} : now + typing_pause;
    return stray;
}

}  // namespace snake::view
