// Which snakes are this screen's, and what each snake looks like.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/paint/canvas.hpp"

namespace snake::view {

// The seats of the players at this screen, the first player's first.
std::vector<SeatId> seats_here(const Frame& frame);
bool is_here(const Frame& frame, std::optional<SeatId> seat);

// The seat to call "you". None where several share the screen, since each is then called by name.
inline std::optional<SeatId> sole_player(const Frame& frame) {
    return frame.companions.empty() ? frame.own : std::nullopt;
}

std::optional<SeatId> seat_named(const World& world, std::string_view name);

// A shape and a space, by which a team is known without its colour. That of a seat is empty if there are no teams.
std::string team_sign(std::size_t team);
std::string team_sign(const World& world, const Seat& seat);

// The name, and whether the player is away.
std::string tag_of(const Seat& seat);

struct Skin {
    Colour colour;
    Sprite pattern;
    std::optional<Colour> cap{};  // in a team, the head has the player's own colour
};

inline constexpr int cap_length = 6;  // in dots

// What a player or a team wears, whatever the palette.
struct Outfit {
    std::size_t number = 0;  // of the colour, or of the team
    bool team = false;
};

// Teams override colours. A seat that repeats another's colour gets a number past `colour_count`.
Outfit outfit_of(const Frame& frame, SeatId seat);

// Past the palette's colours, each comes again with another pattern.
Skin skin_of(Outfit outfit, const Palette& palette);

// The seat's outfit, but solid for this screen's snakes.
Skin skin_of(const Frame& frame, SeatId seat, const Palette& palette);

// A short piece of the skin. It takes its room off the left of `row`.
void draw_swatch(Canvas& canvas, Rect& row, const Skin& skin);

}  // namespace snake::view
