#include "server/core/match.hpp"

#include <tuple>
#include <utility>

#include "server/core/limits.hpp"

namespace snake {
namespace {

auto merit_of(const TallyRow& row) { return std::tuple{row.matches, row.rounds, row.kills}; }

}  // namespace

void Match::count(RoundResult& result, int wins_needed, const std::function<PublicKey(SeatId)>& identity_of) {
    if (result.places.empty()) return;
    const Placing first = result.places.front();
    const bool decided = !result.winner.empty();
    if (decided && first.team) ++team_wins_[*first.team];
    for (Placing& placing : result.places) {
        TallyRow& row = row_for(identity_of(placing.seat), placing.name);
        const bool won = decided && (first.team ? placing.team == first.team : placing.seat == first.seat);
        row.kills += placing.kills;
        row.rounds += won ? 1 : 0;
        row.wins = placing.team ? team_wins_[*placing.team] : row.wins + (won ? 1 : 0);
        placing.wins = row.wins;
        if (!won || wins_needed == 0 || std::cmp_less(row.wins, wins_needed)) continue;
        ++row.matches;
        winner_ = result.match_winner = result.winner;
    }
}

TallyRow& Match::row_for(const PublicKey& identity, const std::string& name) {
    if (rows_.size() >= limits::tallied_players && !rows_.contains({identity, name}))
        rows_.erase(std::ranges::min_element(rows_, {}, [](const auto& entry) { return merit_of(entry.second); }));
    return rows_.try_emplace({identity, name}, TallyRow{name}).first->second;
}

void Match::restart() {
    for (auto& [player, row] : rows_) row.wins = 0;
    team_wins_ = {};
    winner_.clear();
}

std::vector<std::uint32_t> Match::team_wins(std::size_t teams) const {
    const auto playing = std::span{team_wins_}.first(teams);
    return {playing.begin(), playing.end()};
}

std::vector<TallyRow> Match::standings() const {
    std::vector<TallyRow> rows;
    rows.reserve(rows_.size());
    for (const auto& [player, row] : rows_) rows.push_back(row);
    std::ranges::sort(rows, [](const TallyRow& one, const TallyRow& other) {
        return merit_of(one) != merit_of(other) ? merit_of(one) > merit_of(other) : one.name < other.name;
    });
    rows.resize(std::min(rows.size(), max_tally_rows));
    return rows;
}

}  // namespace snake
