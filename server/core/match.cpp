#include "server/core/match.hpp"

#include <set>
#include <utility>

namespace snake {

void Match::enrol(std::span<const Placing> places) {
    std::optional<std::uint32_t> least;  // someone who went during or after the latest round still counts
    std::vector<Player*> entrants;
    for (auto entry = roster_->begin(); entry != roster_->end();) {
        Player& player = *entry++;
        if (player.in_cup && (player.seat || player.score.placed))
            least = std::min(least.value_or(player.score.points), player.score.points);
        if (player.seat) entrants.push_back(&player);
        if (!player.seat && player.role == Role::bot && places.empty()) roster_->forget(player);  // it gave way
    }
    for (const Placing& placing : places) entrants.push_back(roster_->find(placing.player));
    for (Player* player : entrants) {
        if (player == nullptr || player->presence == Presence::removed) continue;
        if (!std::exchange(player->in_cup, true)) player->score.points = least.value_or(0);
        player->played_for = player->team;
        player->has_played = true;
    }
}

void Match::count(RoundResult& result, const RoomSettings& settings) {
    const bool cup = settings.rounds > 0;
    ++progress.played;
    progress.team_count = settings.setup.teams;
    progress.wins_needed = cup ? 0 : static_cast<std::uint32_t>(settings.wins);
    if (cup) enrol(result.places);
    const auto unplace = [](MatchScore& score) {
        score = {.wins = score.wins, .points = score.points, .best_score = score.best_score};
    };
    std::ranges::for_each(progress.teams, unplace);
    std::ranges::for_each(*roster_, unplace, &Player::score);

    const std::vector<std::uint32_t> gains =
        cup ? sides_beaten(result, settings.setup.mode) : std::vector<std::uint32_t>(result.places.size());
    const Placing* winner = result.winner();
    for (std::size_t index = 0; index < result.places.size(); ++index) {
        Placing& placing = result.places[index];
        Player* player = roster_->find(placing.player);
        if (player == nullptr) continue;
        const bool won = winner != nullptr && (&placing == winner || (placing.team && placing.team == winner->team));
        MatchScore& side = placing.team ? progress.teams[*placing.team] : player->score;
        if (!std::exchange(side.placed, true)) {
            side.gained = gains[index] * (rounds_played() == settings.rounds && last_pays_double(settings) ? 2 : 1);
            side.points += side.gained;
            side.wins += won ? 1 : 0;
        }
        side.best_score = std::max(side.best_score, placing.score);
        placing.wins = side.wins;
        placing.points = side.points;
        player->played_for = placing.team;
        player->has_played = true;
        player->totals.rounds += won && !placing.left ? 1 : 0;
        player->totals.kills += placing.kills;
    }

    if (cup ? rounds_played() < settings.rounds : progress.wins_needed == 0) return;
    const std::vector<Player*> winners = on_top();
    for (Player* player : winners) ++player->totals.matches;
    progress.decided = !winners.empty();
    if (cup && !progress.decided) restart();  // nobody has played
    result.champions = champions();
}

// Everyone on a side that has the wins needed, or in a cup on one that no other is ahead of.
std::vector<Player*> Match::on_top() const {
    std::vector<Player*> top;
    for (Player& player : *roster_) {
        const MatchScore& side = side_of(player);
        if (progress.wins_needed > 0 ? side.wins < progress.wins_needed || player.presence == Presence::removed
                                     : !player.in_cup)
            continue;
        if (!top.empty() && side.merit() > side_of(*top.front()).merit()) top.clear();
        if (top.empty() || side.merit() == side_of(*top.front()).merit()) top.push_back(&player);
    }
    return top;
}

std::vector<Champion> Match::champions() const {
    std::vector<Champion> all;
    if (!progress.decided) return all;
    for (const Player* player : on_top()) {
        Champion one = player->played_for ? Champion{.team = player->played_for} : Champion{player->id, player->name};
        if (all.size() < max_standings && std::ranges::find(all, one) == all.end()) all.push_back(std::move(one));
    }
    return all;
}

void Match::restart() {
    for (Player& player : *roster_) {
        player.score = {};
        player.feats = {};
        player.played_for.reset();
        player.in_cup = false;
    }
    progress = {};
}

std::vector<Member> Match::standings(bool party) const {
    std::vector<const Player*> order;
    for (const Player& player : *roster_) {
        if (player.presence != Presence::removed) order.push_back(&player);
    }
    std::ranges::sort(order, std::greater{}, [&](const Player* one) {
        return std::tuple{one->in_cup, (one->in_cup ? side_of(*one) : MatchScore{}).merit(), one->totals,
                          ~static_cast<std::uint32_t>(one->id)};
    });

    std::vector<Member> members;
    std::set<const MatchScore*> sides;
    std::size_t listed = 0;
    for (const Player* player : order) {
        const bool ranked = player->has_played && listed++ < max_standings;
        if (members.size() == max_sent_members || !(ranked || (party && player->belongs()))) continue;
        Member member = *player;
        member.score = side_of(*player);
        if (player->in_cup) {
            sides.insert(&side_of(*player));
            const bool level = !members.empty() && members.back().score.merit() == member.score.merit();
            member.place = level ? members.back().place : static_cast<std::uint16_t>(sides.size());
        }
        members.push_back(std::move(member));
    }
    return members;
}

}  // namespace snake
