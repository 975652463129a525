// Colours, and the game's palettes: one for each theme, and one for TRON mode.
#pragma once

#include <array>
#include <cstdint>

namespace snake::view {

// Laid out as a texture's pixel.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex)};
}

// `share` of the way from one colour to the other.
constexpr Colour mix(Colour from, Colour to, float share) {
    const auto channel = [share](float one, float other) {
        return static_cast<std::uint8_t>(one + ((other - one) * share));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue), from.alpha};
}

constexpr Colour faded(Colour colour, float opacity) {
    colour.alpha = static_cast<std::uint8_t>(255 * opacity);
    return colour;
}

struct Palette {
    Colour paper;
    Colour unlit;
    Colour ink;  // text
    Colour soft_ink;
    Colour alarm;
    Colour wall;
    Colour food;
    Colour bug;
    Colour portal;
    Colour light;                    // eyes, and the core of a snake in TRON mode
    std::array<Colour, 12> players;  // by the number of a player's colour
    std::array<Colour, 4> teams;     // as team_name calls them
    bool gaps = true;                // between the dots
    bool dark = false;               // its snakes are brighter than its paper
};

// A wash of the colour that snakes stand out from. On the LCD it is a pastel, since green would muddy it.
constexpr Colour tint_of(Colour colour, const Palette& palette, float strength) {
    return mix(palette.dark ? palette.unlit : palette.light, colour, strength);
}

inline constexpr Palette lcd_palette{
    .paper = rgb(0x99CC33),
    .unlit = rgb(0x92C431),
    .ink = rgb(0x141C08),
    .soft_ink = rgb(0x39500F),
    .alarm = rgb(0x8E0E14),
    .wall = rgb(0x2E420E),
    .food = rgb(0x141C08),
    .bug = rgb(0x141C08),
    .portal = rgb(0x4A10A8),
    .light = rgb(0xFBFFE8),
    .players = {rgb(0x9D0018), rgb(0x0000D7), rgb(0x63521D), rgb(0x036231), rgb(0x94106D), rgb(0x00586E), rgb(0x5F2C00),
                rgb(0x1A003E), rgb(0x3C3C3C), rgb(0x380E00), rgb(0x0550A0), rgb(0x4F002E)},
    .teams = {rgb(0xA80E14), rgb(0x10309C), rgb(0x7A4C00), rgb(0x6A1098)},
};

// Dull walls, gaps and no blue, so that it does not pass for TRON mode.
inline constexpr Palette night_palette{
    .paper = rgb(0x0A0C0A),
    .unlit = rgb(0x121611),
    .ink = rgb(0xDCF0C0),
    .soft_ink = rgb(0x94AC78),
    .alarm = rgb(0xFF8C70),
    .wall = rgb(0x66784E),
    .food = rgb(0xDCF0C0),
    .bug = rgb(0xFFFFFF),
    .portal = rgb(0xC890FF),
    .light = rgb(0xFFFFFF),
    .players = {rgb(0xFF4A2A), rgb(0x4062FF), rgb(0xFFE400), rgb(0x40F57E), rgb(0xE97CD0), rgb(0x48CFB3), rgb(0xFF9100),
                rgb(0xC864FF), rgb(0xE8E6E6), rgb(0xB4875C), rgb(0x78CAFF), rgb(0xE64D7E)},
    .teams = {rgb(0xFF4A2A), rgb(0x4062FF), rgb(0xFFE400), rgb(0xDC9CFF)},
    .dark = true,
};

inline constexpr Palette tron_palette{
    .paper = rgb(0x000033),
    .unlit = rgb(0x03033D),
    .ink = rgb(0x00FFFF),
    .soft_ink = rgb(0x30A0C0),
    .alarm = rgb(0xFFFF00),
    .wall = rgb(0xFFFF00),
    .food = rgb(0xFF5858),
    .bug = rgb(0xFFFFFF),
    .portal = rgb(0xE060FF),
    .light = rgb(0xFFFFFF),
    .players = night_palette.players,
    .teams = night_palette.teams,
    .gaps = false,
    .dark = true,
};

}  // namespace snake::view
