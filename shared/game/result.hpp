// How a round stands or came out: who is ahead, who won, and everyone's place.
#pragma once

#include <span>

#include "shared/game/delta.hpp"

namespace snake {

// Names a person or a bot for as long as their room knows them, whatever their seat or name. 0 is nobody.
enum class PlayerId : std::uint32_t {};
constexpr PlayerId last_of(PlayerId /*any*/) { return PlayerId{UINT32_MAX}; }

struct Placing {
    SeatId seat;
    std::string name;
    std::uint16_t place = 0;  // from 1; equals share one
    std::uint32_t score = 0;
    std::uint32_t kills = 0;
    std::optional<std::uint8_t> team{};

    // The world does not know these, so the server fills them in.
    PlayerId player{};
    std::uint32_t wins = 0;    // rounds won in the match so far, this one included; with teams, by the team
    std::uint32_t points = 0;  // in the cup so far, this round included; 0 outside a cup
    bool left = false;         // before the end of a cup's round, which places them last. The seat is theirs no more.

    bool operator==(const Placing&) const = default;
    void serialize(auto& archive) {
        archive(seat, capped<max_name_bytes>(name), place, score, kills, team, player, wins, points, left);
    }
};

// A player who has won a match or shares it, or else a team.
struct Champion {
    PlayerId player{};
    std::string name;
    std::optional<std::uint8_t> team{};

    bool operator==(const Champion&) const = default;
    void serialize(auto& archive) { archive(player, capped<max_name_bytes>(name), team); }
};

struct RoundResult {
    Tick began_at;                      // tells it from another round's
    bool drawn = true;                  // otherwise the side of the first place has won
    std::vector<Placing> places{};      // of those who had a snake, best first
    std::vector<Champion> champions{};  // if this round decided a match

    // With teams, the winning team's best. Null for a draw.
    [[nodiscard]] const Placing* winner() const { return drawn || places.empty() ? nullptr : &places.front(); }

    bool operator==(const RoundResult&) const = default;
    void serialize(auto& archive) { archive(began_at, drawn, capped<max_seats>(places), capped<max_seats>(champions)); }
};

// The taken seats, best first.
std::vector<SeatId> ranking_of(const World& world);

// From 1. Equals share one.
std::size_t place_of(const World& world, SeatId id);

// Of a world in its results.
RoundResult result_of(const World& world);

// For each of the places, how many sides its own has beaten.
std::vector<std::uint32_t> sides_beaten(const RoundResult& result, Mode mode);

// In English, for logs and JSON. Empty for a draw, and for no champion. Several champions are joined by " and ".
std::string winner_name(const RoundResult& result);
std::string names_of(std::span<const Champion> champions);

}  // namespace snake
