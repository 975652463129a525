#include "client/view/hud/contenders.hpp"

#include "client/view/words/sentence.hpp"

namespace snake::view {
namespace {

std::vector<Contender> teams_of(const RoomState& room, const std::vector<std::string>& here) {
    const std::vector<std::uint32_t>& merits = room.cup ? room.cup->team_points : room.team_wins;
    std::vector<Contender> teams;
    for (std::size_t team = 0; team < merits.size(); ++team) {
        Contender one{std::string{team_name(team)}, Outfit{team, true}, merits[team]};
        for (const TallyRow& row : room.tally) {
            if (row.team != team || !row.seat) continue;
            one.gained = std::max(one.gained, row.gained);
            one.here = one.here || std::ranges::count(here, row.name) > 0;
        }
        teams.push_back(std::move(one));
    }
    return teams;
}

std::vector<Contender> players_of(const RoomState& room, const std::vector<std::string>& here) {
    std::vector<TallyRow> rows = room.tally;
    if (room.cup) std::erase_if(rows, [](const TallyRow& row) { return row.place == 0; });
    std::ranges::sort(rows, [](const TallyRow& one, const TallyRow& other) {
        return std::tie(one.place, other.wins, other.kills, one.name) <
               std::tie(other.place, one.wins, one.kills, other.name);
    });
    std::vector<Contender> players;
    players.reserve(rows.size());
    for (const TallyRow& row : rows) {
        players.push_back({row.name, outfit_of(row), room.cup ? row.points : row.wins, row.gained,
                           room.cup ? row.place : 0U, std::ranges::count(here, row.name) > 0});
    }
    return players;
}

}  // namespace

std::optional<Outfit> outfit_of(const TallyRow& row) {
    if (row.team) return Outfit{*row.team, true};
    if (!row.seat && row.feats == Feats{}) return std::nullopt;
    return Outfit{static_cast<std::size_t>(row.colour)};
}

Skin skin_or_ink(std::optional<Outfit> outfit, const Palette& palette) {
    return outfit ? skin_of(*outfit, palette) : Skin{palette.ink, solid_skin};
}

std::vector<Contender> contenders_of(const RoomState& room, const std::vector<std::string>& here) {
    std::vector<Contender> all = teams_of(room, here);
    const auto rank = [&](const Contender& one) { return std::pair{one.merit, one.name == room.match_winner}; };
    std::ranges::stable_sort(all, std::greater{}, rank);
    if (all.empty()) all = players_of(room, here);
    for (Contender& one : all) {
        const auto ahead = std::ranges::count_if(all, [&](const Contender& other) { return rank(other) > rank(one); });
        if (one.place == 0) one.place = static_cast<std::size_t>(ahead) + 1;
    }
    return all;
}

std::uint32_t wins_of(const RoomState* room, std::string_view name) {
    if (room == nullptr) return 0;
    const std::vector<std::uint32_t>& teams = room->cup ? room->cup->team_points : room->team_wins;
    for (std::size_t team = 0; team < teams.size(); ++team) {
        if (team_name(team) == name) return teams[team];
    }
    const auto found = std::ranges::find(room->tally, name, &TallyRow::name);
    if (found == room->tally.end()) return 0;
    return room->cup ? found->points : found->wins;
}

std::string merit_text(const RoomState& room, std::uint32_t merit) {
    return room.cup ? trn("{count} point", "{count} points", merit) : trn("{count} win", "{count} wins", merit);
}

std::string ordinal(std::size_t place) {
    constexpr std::array forms{"{place}th", "{place}st", "{place}nd", "{place}rd"};
    const bool plain = place % 10 >= forms.size() || place / 10 % 10 == 1;
    return tr(forms[plain ? 0 : place % 10], {{"place", place}});
}

std::string goal_of(Mode mode) {
    const ModeTraits& traits = traits_of(mode);
    if (traits.endless_tails) return "Tails stay. Go furthest to win.";
    if (traits.drop_in) return "Eat and kill. The top score wins.";
    return traits.ranked_by_score ? "One life. Score all you can." : "One life. The last snake wins.";
}

std::string round_name(const RoomState* room, const World& world) {
    if (room == nullptr || !room->cup || room->waiting) return "";
    const std::size_t rounds = room->cup->rounds.size();
    const std::size_t number = room->cup->played + (world.round.phase == Phase::playing ? 1U : 0U);
    return tr("Round {number} of {rounds}",
              {{"number", std::min(std::max<std::size_t>(number, 1), rounds)}, {"rounds", rounds}});
}

}  // namespace snake::view
