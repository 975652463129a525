#include "server/core/match.hpp"

#include <set>
#include <tuple>
#include <utility>

#include "server/core/limits.hpp"

namespace snake {
namespace {

auto merit_of(const TallyRow& row) { return std::tuple{row.matches, row.rounds, row.kills}; }

void for_each_occupant(const Seating& seating, const World& world, auto&& visit) {
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        if (seating.at(id).kind != Seating::Kind::nobody) visit(id, seating.at(id));
    }
}

}  // namespace

Match::Row& Match::row_for(const PlayerKey& key, const std::string& name) {
    if (rows_.size() >= limits::tallied_players && !rows_.contains(key)) {
        rows_.erase(std::ranges::min_element(rows_, {}, [](const auto& entry) {
            return std::pair{entry.second.side.rank > 0, merit_of(entry.second.shown)};
        }));
    }
    Row& row = rows_[key];
    row.shown.name = name;
    return row;
}

void Match::enrol(const Seating& seating, const World& world) {
    std::optional<std::uint32_t> least;
    std::set<PlayerKey> seated;
    for_each_occupant(seating, world, [&](SeatId /*id*/, const Seating::Occupant& occupant) {
        seated.insert(occupant.key);
        const auto found = rows_.find(occupant.key);
        if (found == rows_.end() || !found->second.in_cup) return;
        least = std::min(least.value_or(found->second.side.points), found->second.side.points);
    });
    // A bot that has given up its seat is out of the cup. A person may come back.
    std::erase_if(
        rows_, [&](const auto& entry) { return entry.first.identity == PublicKey{} && !seated.contains(entry.first); });
    for_each_occupant(seating, world, [&](SeatId /*id*/, const Seating::Occupant& occupant) {
        Row& row = row_for(occupant.key, occupant.name);
        if (!std::exchange(row.in_cup, true)) row.side.points = least.value_or(0);
        row.shown.colour = occupant.colour;
        row.shown.team = world.setup.teams > 0 ? std::optional{occupant.team} : std::nullopt;
    });
}

void Match::count(RoundResult& result, const RoomSettings& settings, const Seating& seating, const World& world,
                  const FeatCount& feats) {
    const bool cup = settings.rounds > 0;
    ++played_;
    if (cup) enrol(seating, world);
    for (Side& team : teams_) team.gained = team.rank = 0;
    for (auto& [key, row] : rows_) row.side.gained = row.side.rank = 0;

    std::vector<Side*> sides;  // of each placing
    std::vector<Row*> winners;
    for (const Placing& placing : result.places) {
        Row& row = row_for(seating.at(placing.seat).key, placing.name);
        row.side.rank = 1;  // which keeps the row from being dropped for a later one
        sides.push_back(placing.team ? &teams_[*placing.team] : &row.side);
        TallyRow& shown = row.shown;
        shown.team = placing.team;
        shown.colour = seating.at(placing.seat).colour;
        shown.kills += placing.kills;
        shown.feats.kills += placing.kills;
        shown.feats.best_score = std::max(shown.feats.best_score, placing.score);
        feats.add_to(shown.feats, placing.seat, world);
        if (!result.winner.empty() && sides.back() == sides.front()) winners.push_back(&row);
    }
    if (cup) pay(result, sides, traits_of(world.setup.mode).ranked_by_score);

    const bool decides = !winners.empty() && std::cmp_equal(++sides.front()->wins, settings.wins);
    for (Row* row : winners) {
        ++row->shown.rounds;
        row->shown.matches += decides ? 1 : 0;
    }
    if (decides) winner_ = result.winner;
    if (cup && played_ >= settings.rounds) award_cup();

    result.match_winner = winner_;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        result.places[index].wins = sides[index]->wins;
        result.places[index].points = sides[index]->points;
    }
}

// A point for every side that is placed below. A team stands where its best does, or by its total where scores decide.
void Match::pay(const RoundResult& result, const std::vector<Side*>& sides, bool by_team_score) {
    std::map<Side*, std::int64_t> worth;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Placing& placing = result.places[index];
        if (placing.team && by_team_score) {
            worth[sides[index]] += placing.score;
        } else {
            worth.try_emplace(sides[index], -placing.place);
        }
    }
    for (const auto& entry : worth) {
        Side& side = *entry.first;
        const auto below = std::ranges::count_if(worth, [&](const auto& other) { return other.second < entry.second; });
        side.gained = static_cast<std::uint32_t>(below);
        side.points += side.gained;
        side.rank = side.gained + 1;
    }
}

// Should every tie-break leave two level, the best score of a single round decides.
void Match::award_cup() {
    const auto best = std::ranges::max_element(rows_, {}, [&](const auto& entry) {
        const Row& row = entry.second;
        return std::tuple{row.in_cup, side_of(row).merit(), row.shown.feats.best_score};
    });
    if (best == rows_.end() || !best->second.in_cup) return restart();  // nobody has played
    const Row& first = best->second;
    winner_ = first.shown.team ? std::string{team_name(*first.shown.team)} : first.shown.name;
    for (auto& [key, row] : rows_) row.shown.matches += row.in_cup && &side_of(row) == &side_of(first) ? 1 : 0;
}

void Match::restart() {
    for (auto& [key, row] : rows_) {
        row = {row.shown};
        row.shown.feats = {};
        row.shown.team.reset();
    }
    teams_ = {};
    played_ = 0;
    winner_.clear();
}

std::vector<std::uint32_t> Match::team_wins(std::size_t teams) const {
    std::vector<std::uint32_t> wins(teams);
    std::ranges::transform(std::span{teams_}.first(teams), wins.begin(), &Side::wins);
    return wins;
}

std::vector<std::uint32_t> Match::team_points(std::size_t teams) const {
    std::vector<std::uint32_t> points(teams);
    std::ranges::transform(std::span{teams_}.first(teams), points.begin(), &Side::points);
    return points;
}

std::vector<TallyRow> Match::standings(const Seating& seating, const World& world) const {
    std::map<PlayerKey, SeatId> seats;
    for_each_occupant(seating, world, [&](SeatId id, const Seating::Occupant& occupant) { seats[occupant.key] = id; });

    const auto order_of = [&](const auto* entry) {
        const Row& row = entry->second;
        const bool takes_cup = row.in_cup && row.shown.name == winner_;
        return std::tuple{row.in_cup, (row.in_cup ? side_of(row) : Side{}).merit(), takes_cup, merit_of(row.shown)};
    };
    std::vector<const decltype(rows_)::value_type*> order;
    order.reserve(rows_.size());
    for (const auto& entry : rows_) order.push_back(&entry);
    std::ranges::sort(order, [&](const auto* one, const auto* other) {
        return order_of(one) != order_of(other) ? order_of(one) > order_of(other)
                                                : one->second.shown.name < other->second.shown.name;
    });
    order.resize(std::min(order.size(), max_tally_rows));

    std::vector<TallyRow> rows;
    std::set<const Side*> placed;
    const Side* previous = nullptr;
    for (const auto* entry : order) {
        const auto& [key, row] = *entry;
        const Side& side = side_of(row);
        TallyRow shown = row.shown;
        shown.wins = side.wins;
        if (const auto seat = seats.find(key); seat != seats.end()) {
            shown.seat = seat->second;
            shown.name = seating.at(seat->second).name;
            shown.colour = seating.at(seat->second).colour;
        }
        if (row.in_cup) {
            placed.insert(&side);
            const bool level = previous != nullptr && previous->merit() == side.merit() && rows.back().name != winner_;
            shown.place = level ? rows.back().place : static_cast<std::uint16_t>(placed.size());
            shown.points = side.points;
            shown.gained = side.gained;
            previous = &side;
        }
        rows.push_back(std::move(shown));
    }
    return rows;
}

}  // namespace snake
