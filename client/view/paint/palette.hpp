// Colours, and the game's two palettes.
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
    Colour ink;  // text, and the player's own snake
    Colour soft_ink;
    Colour alarm;
    Colour wall;
    Colour food;
    Colour bug;
    Colour portal;
    Colour light;  // eyes, and the core of a snake in TRON mode
    std::array<Colour, 7> rivals;
    std::array<Colour, 4> teams;  // as team_name calls them
    bool gaps = true;             // between the dots
};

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
    .rivals = {rgb(0x10309C), rgb(0x980E1C), rgb(0x5C1088), rgb(0x005052), rgb(0x683400), rgb(0x8C0A5C), rgb(0x2C3858)},
    .teams = {rgb(0xA80E14), rgb(0x10309C), rgb(0x7A4C00), rgb(0x6A1098)},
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
    .rivals = {rgb(0x7C9CFF), rgb(0xFF7A50), rgb(0xC088FF), rgb(0x60F090), rgb(0xFFB040), rgb(0xFF70D0), rgb(0xB8C0D0)},
    .teams = {rgb(0xFF5040), rgb(0x6C90FF), rgb(0xFFB820), rgb(0xD078FF)},
    .gaps = false,
};

}  // namespace snake::view
