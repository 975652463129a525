// The match being played, be it a first-to-N or a cup. Each player's part in it is kept in the roster.
#pragma once

#include "server/core/roster.hpp"
#include "server/core/settings.hpp"

namespace snake {

class Match {
public:
    explicit Match(Roster& roster) : roster_{&roster} {}

    // Gives a part in the cup to everyone who is seated or among the `places`. A newcomer starts level with the last.
    void enrol(std::span<const Placing> places = {});

    // Adds a round whose places name their players, and fills in its wins, its points and its champions.
    void count(RoundResult& result, const RoomSettings& settings);

    // All but the room's totals returns to 0.
    void restart();

    [[nodiscard]] bool decided() const { return decided_; }
    [[nodiscard]] int rounds_played() const { return played_; }

    // None while the match is open. A cup that ends level on every tie-break is shared.
    [[nodiscard]] std::vector<Champion> champions() const;

    // Those that have played this match, or before its first result the `planned` number.
    [[nodiscard]] std::vector<MatchScore> teams(std::uint8_t planned) const {
        return {teams_.begin(), teams_.begin() + (played_ > 0 ? team_count_ : planned)};
    }

    // The best of those who have played, and in a party all its people too.
    [[nodiscard]] std::vector<Member> standings(bool party) const;

    // The player's own, or their team's.
    [[nodiscard]] const MatchScore& side_of(const Player& player) const {
        return player.played_for ? teams_[*player.played_for] : player.score;
    }

private:
    [[nodiscard]] std::vector<Player*> on_top() const;

    Roster* roster_;
    std::array<MatchScore, max_teams> teams_{};
    std::uint8_t team_count_ = 0;
    int played_ = 0;
    std::uint32_t wins_needed_ = 0;  // 0 in a cup
    bool decided_ = false;
};

}  // namespace snake
