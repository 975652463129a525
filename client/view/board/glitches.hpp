// One client's glitches. They come from its own generator and its own player's level, and touch only the picture.
#pragma once

#include "client/profile/settings.hpp"
#include "client/view/paint/picture.hpp"
#include "shared/base/accumulator.hpp"
#include "shared/game/rng.hpp"

namespace snake::view {

// Columns that slide up or down, or rows that slide sideways.
struct Band {
    bool columns = false;
    int start = 0;  // in thousandths of the screen
    int width = 0;
    int slide = 0;  // in dots
    int ticks_left = 0;

    bool operator==(const Band&) const = default;
};

class Glitches {
public:
    explicit Glitches(std::uint64_t seed) : rng_{seed} {}

    // Everything is rolled per tick of the time given, so the frame rate changes nothing. Returns the ticks.
    int advance(Duration elapsed, int level, bool tron, GlitchStrength strength);

    // Tears the whole screen briefly.
    void tear();

    // Whether the dot or thing named by `what` shows in this tick. With glitches off it always does.
    [[nodiscard]] bool shows(std::uint64_t what, int percent) const;

    void slide_bands(Dots& dots) const;
    void tear_picture(Picture& picture) const;

    [[nodiscard]] const Palette* palette(const Palette* theme) const { return tron_ ? &tron_palette : theme; }
    [[nodiscard]] const std::vector<Band>& bands() const { return bands_; }
    [[nodiscard]] bool flickers() const { return strength_ != GlitchStrength::off; }

private:
    void tick(int level, bool tron);
    void roll_band(bool columns, int reach);

    Rng rng_;
    Accumulator clock_;
    GlitchStrength strength_ = GlitchStrength::full;
    std::vector<Band> bands_;
    std::uint64_t noise_ = 0;
    int tear_ticks_ = 0;
    int palette_hold_ticks_ = 0;
    bool tron_ = false;
};

}  // namespace snake::view
