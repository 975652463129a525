// A room's tally: the match being played, be it a first-to-N or a cup, and the standings since the room opened.
#pragma once

#include <map>

#include "server/core/feats.hpp"
#include "server/core/seating.hpp"

namespace snake {

class Match {
public:
    // Gives everyone seated a part in the cup. A newcomer starts level with the last.
    void enrol(const Seating& seating, const World& world);

    // Adds a round, and fills in the result's wins, its points and its match's winner.
    void count(RoundResult& result, const RoomSettings& settings, const Seating& seating, const World& world,
               const FeatCount& feats);

    // All but the standings returns to 0.
    void restart();

    // Empty while the match is open.
    [[nodiscard]] const std::string& winner() const { return winner_; }
    [[nodiscard]] int rounds_played() const { return played_; }

    [[nodiscard]] std::vector<std::uint32_t> team_wins(std::size_t teams) const;
    [[nodiscard]] std::vector<std::uint32_t> team_points(std::size_t teams) const;
    [[nodiscard]] std::vector<TallyRow> standings(const Seating& seating, const World& world) const;

private:
    // A player's or a team's part in the match.
    struct Side {
        std::uint32_t wins = 0;
        std::uint32_t points = 0;
        std::uint32_t gained = 0;
        std::uint32_t rank = 0;  // in the latest round, the higher the better; 0 without a snake in it

        // Most points, then most rounds won, then the latest round.
        [[nodiscard]] auto merit() const { return std::tuple{points, wins, rank}; }
    };

    struct Row {
        TallyRow shown;  // but for what `Side` and the seating know
        Side side{};
        bool in_cup = false;
    };

    Row& row_for(const PlayerKey& key, const std::string& name);
    [[nodiscard]] const Side& side_of(const Row& row) const {
        return row.shown.team ? teams_[*row.shown.team] : row.side;
    }
    void pay(const RoundResult& result, const std::vector<Side*>& sides, bool by_team_score);
    void award_cup();

    std::map<PlayerKey, Row> rows_;  // by player, so that a row outlasts a seat and a change of the name shown
    std::array<Side, max_teams> teams_{};
    int played_ = 0;
    std::string winner_;
};

}  // namespace snake
