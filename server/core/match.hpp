// The match being played, be it a first-to-N or a cup. Each player's part in it is kept in the roster.
#pragma once

#include "server/core/roster.hpp"
#include "server/core/settings.hpp"

namespace snake {

struct MatchProgress {
    std::array<MatchScore, max_teams> teams{};
    std::uint8_t team_count = 0;
    std::uint32_t played = 0;
    std::uint32_t wins_needed = 0;  // 0 in a cup
    bool decided = false;
};

class Match {
public:
    explicit Match(Roster& roster) : roster_{&roster} {}

    // Gives a part in the cup to everyone who is seated or among the `places`. A newcomer starts level with the last.
    void enrol(std::span<const Placing> places = {});

    // Adds a round whose places name their players, and fills in its wins, its points and its champions.
    void count(RoundResult& result, const RoomSettings& settings);

    // All but the room's totals returns to 0.
    void restart();

    [[nodiscard]] int rounds_played() const { return static_cast<int>(progress.played); }

    // None while the match is open. A cup that ends level on every tie-break is shared.
    [[nodiscard]] std::vector<Champion> champions() const;

    // Those that have played this match, or before its first result the `planned` number.
    [[nodiscard]] std::vector<MatchScore> teams(std::uint8_t planned) const {
        return {progress.teams.begin(), progress.teams.begin() + (progress.played > 0 ? progress.team_count : planned)};
    }

    // The best of those who have played, and in a party all its people too.
    [[nodiscard]] std::vector<Member> standings(bool party) const;

    // The player's own, or their team's.
    [[nodiscard]] const MatchScore& side_of(const Player& player) const {
        return player.played_for ? progress.teams[*player.played_for] : player.score;
    }

    MatchProgress progress;

private:
    [[nodiscard]] std::vector<Player*> on_top() const;

    Roster* roster_;
};

}  // namespace snake
