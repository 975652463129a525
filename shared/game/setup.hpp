// What a room plays: its mode, its size and the numbers that a host may change.
#pragma once

#include <optional>

#include "shared/game/types.hpp"

namespace snake {

inline constexpr int max_seats = 1024;
inline constexpr int max_teams = 4;
inline constexpr int max_side = 1024;
inline constexpr int min_side = 20;  // room inside the wall for a new snake and the cells ahead of it

inline constexpr Ticks countdown_length{45};
inline constexpr Ticks results_length{150};
inline constexpr Ticks bug_lifetime{240};
inline constexpr Ticks portal_lifetime{300};  // of disuse

enum class Mode : std::uint8_t { arena, survival, tron, daily };
constexpr Mode last_of(Mode /*any*/) { return Mode::daily; }
inline constexpr std::array all_modes{Mode::arena, Mode::survival, Mode::tron, Mode::daily};

// All that sets one mode apart. The rules read these traits and never ask which mode it is.
struct ModeTraits {
    std::string_view name;
    bool drop_in = false;          // snakes spawn at any time and again after death; otherwise one life a round
    bool feeding = true;           // food, bugs, portals and hunger
    bool endless_tails = false;    // every snake is in TRON mode from the start, at a fixed speed, so score is distance
    bool ranked_by_score = false;  // who wins at the end; otherwise the longest living snake
    bool strict_suspension = false;      // 5 s in all, countdowns included; otherwise 30 s
    bool dated = false;                  // played alone, on a board with inner walls that the UTC date seeds
    std::optional<Ticks> fixed_round{};  // in place of the host's round length; zero for no limit
};

const ModeTraits& traits_of(Mode mode);
inline std::string_view name_of(Mode mode) { return traits_of(mode).name; }
std::optional<Mode> mode_named(std::string_view name);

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
    std::uint8_t teams = 0;  // or 2 to `max_teams`. Not in the first layout, so a keyframe carries it at its end.
    bool pickups = false;    // likewise

    bool operator==(const Setup&) const = default;
    void serialize(auto& archive) {
        archive(mode, width, height, seats, round_length, hunger, respawn_delay, bug_percent, portal_percent);
    }
};

// More could not all start: a new snake and the free cells ahead of it take 13.
constexpr int most_seats_on(int width, int height) { return width * height / 16; }

// Teams are numbered from 0.
constexpr std::string_view team_name(std::size_t team) {
    return std::array{"Red team", "Blue team", "Gold team", "Violet team"}[team % max_teams];
}

// The setup as it is played: a side of 0 is chosen by the seats, and what the mode fixes overrides the rest.
// With `timed`, tron keeps the round length too.
Setup complete(Setup wanted, bool timed = false);

// The seed of the daily board.
std::uint64_t seed_of(Day day);

}  // namespace snake
