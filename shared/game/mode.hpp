// What a mode decides. Each is one file in modes/, and no other code asks which mode is being played.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shared/game/types.hpp"

namespace snake {

class Board;
class Rng;
struct Outlook;
struct RulesTraits;
struct Seat;
struct TickBuilder;
struct World;

// A mode's place in this list is its number on the wire and in files: add only at the end.
enum class Mode : std::uint8_t { arena, survival, tron, daily, paint, hill };
constexpr Mode last_of(Mode /*any*/) { return Mode::hill; }
inline constexpr std::array all_modes{Mode::arena, Mode::survival, Mode::tron, Mode::daily, Mode::paint, Mode::hill};

// Orders the seats of a round, the greater first: by whether the snake has lasted, and then by a number.
using Rank = std::pair<bool, std::uint32_t>;

// The score decides a round, unless its mode says otherwise. These three are in modes/judging.cpp.
std::optional<SeatId> top_scorer(const World& world, const RulesTraits& rules);
Rank rank_by_score(const World& world, const Seat& seat);
std::optional<std::uint32_t> score_of(const Seat& seat);

struct ModeTraits {
    std::string_view name;
    std::string_view goal;  // for the player, in English
    std::uint32_t first_rules = 1;

    bool drop_in = false;            // snakes spawn at any time and again after death; otherwise one life a round
    bool feeding = true;             // there is food
    bool own_scoring = false;        // only `on_step` scores, not meals or kills; no bugs, portals or hunger
    bool paints = false;             // the world has a Floor
    bool endless_tails = false;      // every snake is in TRON mode from the start
    bool strict_suspension = false;  // 5 s in all, countdowns included; otherwise 30 s
    bool ranked_by_score = false;  // only points count, and a team's add up; otherwise it is as good as its best snake
    bool dated = false;            // the UTC date seeds it, so that everyone plays the same game
    std::uint8_t fixed_interval = 0;    // of a snake that never eats; otherwise it speeds up with its meals
    std::uint8_t most_saves = 6;        // in each life, by the guard of the player who is last in a party
    std::uint16_t longest_side = 1024;  // of the board

    // For a mode that is played alone, with no bots and no settings: the side of its square board.
    std::optional<std::uint16_t> solo_side{};
    std::optional<Ticks> fixed_round{};  // in place of the host's round length; zero for no limit

    // The inner walls of a new round, in place of a map's. Null if the mode has none of its own.
    std::vector<Cell> (*walls)(const Board& board, Rng rng) = nullptr;

    // Adds the mode's own events to a tick. Null if it has none.
    void (*decide)(TickBuilder& builder) = nullptr;

    // Part of `apply`, after a head has entered a cell, so it never changes once released. Null if that does nothing.
    void (*on_step)(World& world, SeatId id, Cell head) = nullptr;

    // Whether the round ends although time is left. Null if it never does.
    bool (*is_over)(const World& world, const RulesTraits& rules) = nullptr;

    // None for a draw. With teams, the winning team's best.
    std::optional<SeatId> (*winner)(const World& world, const RulesTraits& rules) = top_scorer;

    // Who is ahead, both during the round and in its result.
    Rank (*rank)(const World& world, const Seat& seat) = rank_by_score;

    // The number that a scoreboard shows. None for a player who is out.
    std::optional<std::uint32_t> (*figure)(const Seat& seat) = score_of;

    // The cell that a bot heads for. Null if that is a meal.
    std::optional<Cell> (*wish)(const Outlook& outlook) = nullptr;

    [[nodiscard]] bool solo() const { return solo_side.has_value(); }
};

const ModeTraits& traits_of(Mode mode);
inline std::string_view name_of(Mode mode) { return traits_of(mode).name; }
std::optional<Mode> mode_named(std::string_view name);

// Those that are not played alone, which parties, rotations and bots' matches offer.
std::vector<Mode> group_modes();

// For messages, as in "arena, survival or tron".
std::string group_mode_names();

}  // namespace snake
