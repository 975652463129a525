// What a room plays: its mode, its size and the numbers that a host may change.
#pragma once

#include "shared/game/mode.hpp"

namespace snake {

inline constexpr int max_seats = 1024;
inline constexpr int max_teams = 4;
inline constexpr int max_side = 1024;
inline constexpr int min_side = 20;        // room inside the wall for a new snake and the cells ahead of it
inline constexpr int min_match_side = 17;  // for bots alone: 11 cells inside the wall, as on Battlesnake's usual board

inline constexpr Ticks countdown_length{45};
inline constexpr Ticks results_length{150};
inline constexpr Ticks bug_lifetime{240};
inline constexpr Ticks portal_lifetime{300};  // of disuse

// A number below `colour_count`. What it looks like is up to the client.
enum class ColourId : std::uint8_t {};
inline constexpr std::size_t colour_count = 12;
constexpr ColourId last_of(ColourId /*any*/) { return ColourId{colour_count - 1}; }

constexpr std::string_view name_of(ColourId colour) {
    return std::array{"red",    "blue",   "gold", "green", "pink", "teal",
                      "orange", "violet", "grey", "brown", "sky",  "wine"}[static_cast<unsigned>(colour)];
}

// What a seat wears until a colour is chosen for it.
constexpr ColourId first_colour_of(SeatId seat) { return static_cast<ColourId>(seat.value % colour_count); }

struct Setup {
    Mode mode = Mode::arena;
    std::uint16_t width = 52;
    std::uint16_t height = 32;
    std::uint16_t seats = 16;
    Ticks round_length = std::chrono::seconds{180};  // zero for no limit
    Ticks hunger{900};                               // zero for none
    Ticks respawn_delay{60};
    std::uint8_t bug_percent = 30;
    std::uint8_t portal_percent = 10;
    std::uint8_t teams = 0;  // or 2 to `max_teams`
    bool pickups = false;

    bool operator==(const Setup&) const = default;
    void serialize(auto& archive) {
        archive(mode, width, height, seats, round_length, hunger, respawn_delay, bug_percent, portal_percent, teams,
                pickups);
    }
};

// More could not all start: a new snake and the free cells ahead of it take 13.
constexpr int most_seats_on(int width, int height) { return width * height / 16; }

// Teams are numbered from 0. This name stands in replays, logs and JSON, so it is never translated.
constexpr std::string_view team_name(std::size_t team) {
    return std::array{"Red team", "Blue team", "Gold team", "Violet team"}[team % max_teams];
}

// The setup as it is played: a side of 0 is chosen by the seats, and what the mode fixes overrides the rest.
// With `timed`, tron keeps the round length too.
Setup complete(Setup wanted, bool timed = false);

// The seed of the daily board.
std::uint64_t seed_of(Day day);

}  // namespace snake
