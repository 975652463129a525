// How a round came out: who won, and everyone's place.
#pragma once

#include "shared/game/delta.hpp"
#include "shared/protocol/versions.hpp"

namespace snake {

struct Placing {
    SeatId seat;
    std::string name;
    std::uint16_t place = 0;  // from 1; equals share one
    std::uint32_t score = 0;
    std::uint32_t kills = 0;
    std::uint32_t wins = 0;  // rounds won in the match so far, this one included; with teams, by the team
    std::optional<std::uint8_t> team{};
    std::uint32_t points = 0;  // in the cup so far, this round included; 0 outside a cup

    bool operator==(const Placing&) const = default;
    void serialize(auto& archive) {
        archive(seat, capped<max_name_bytes>(name), place, score, kills, wins, team);
        archive.since(cup_protocol, points);
    }
};

struct RoundResult {
    Tick began_at;                  // tells it from another round's
    std::string winner{};           // a player's or a team's name; empty for a draw
    std::string match_winner{};     // likewise, if this round decided a match
    std::vector<Placing> places{};  // of those who had a snake and are still seated, best first

    bool operator==(const RoundResult&) const = default;
    void serialize(auto& archive) {
        archive(began_at, capped<max_name_bytes>(winner), capped<max_name_bytes>(match_winner),
                capped<max_seats>(places));
    }
};

// Counts kills, which the world does not hold. A kill is a rival's death against one's snake; a teammate is no rival.
class KillCount {
public:
    // `world` is the result of `delta`.
    void follow(const Delta& delta, const World& world);

    [[nodiscard]] std::uint32_t of(SeatId id) const { return id.value < kills_.size() ? kills_[id.value] : 0; }

private:
    std::vector<std::uint32_t> kills_;
};

// Of a world in its results. The wins, the points and the match's winner are the server's to fill in.
RoundResult result_of(const World& world, const KillCount& kills);

}  // namespace snake
