// Recognises input that was meant for the screen before this one: the second tap of a double tap, and the rest of a
// sentence that was being typed when the screen changed.
#pragma once

#include "client/view/ui/input.hpp"
#include "shared/base/time.hpp"

namespace snake::view {

class StrayInput {
public:
    static constexpr Duration double_tap_time = std::chrono::milliseconds{500};
    static constexpr Duration typing_pause = std::chrono::seconds{1};
    static constexpr Duration longest_sentence = std::chrono::seconds{3};  // since letters also steer

    // `density` is the Surface's.
    void note_press(Point at, float density, Time now);

    // One that the present screen has taken.
    void note_key(bool typed_into_field, Time now);
    void note_new_screen(Time now);

    // True for a target that must not act yet, being under the finger.
    [[nodiscard]] bool covers(Rect target, Time now) const { return now < inert_until_ && finger_.overlaps(target); }

    // True for a key that goes on with the sentence.
    bool swallows(const KeyPress& key, Time now);

private:
    Rect finger_;
    Time second_tap_by_;
    Time inert_until_;
    Time next_letter_by_;
    Time sentence_ends_by_;
};

}  // namespace snake::view
