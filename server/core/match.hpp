// A room's tally: the round wins of the match being played, and the standings since the room opened.
#pragma once

#include <functional>
#include <map>

#include "shared/protocol/messages.hpp"

namespace snake {

class Match {
public:
    // Adds a round, and fills in the result's wins and its match's winner.
    void count(RoundResult& result, int wins_needed, const std::function<PublicKey(SeatId)>& identity_of);

    // The wins return to 0. The standings stay.
    void restart();

    // Empty while the match is open.
    [[nodiscard]] const std::string& winner() const { return winner_; }

    [[nodiscard]] std::vector<std::uint32_t> team_wins(std::size_t teams) const;
    [[nodiscard]] std::vector<TallyRow> standings() const;

private:
    TallyRow& row_for(const PublicKey& identity, const std::string& name);

    // By identity and name, so that wins outlast a seat, and two windows of one profile count apart.
    std::map<std::pair<PublicKey, std::string>, TallyRow> rows_;
    std::array<std::uint32_t, max_teams> team_wins_{};
    std::string winner_;
};

}  // namespace snake
