#include "client/view/hud/contenders.hpp"

#include "client/view/words/sentence.hpp"

namespace snake::view {

bool is_among(const std::vector<SeatId>& here, const Member& member) {
    return std::ranges::count(here, member.seat) > 0;
}

Outfit outfit_of(const Member& member) {
    return member.played_for ? Outfit{*member.played_for, true} : Outfit{static_cast<std::size_t>(member.colour)};
}

std::uint32_t merit_of(const RoomState& room, const MatchScore& score) { return room.cup ? score.points : score.wins; }

std::vector<Contender> contenders_of(const RoomState& room, const std::vector<SeatId>& here) {
    std::vector<Contender> all;
    for (const MatchScore& score : room.teams) {
        const std::size_t team = all.size();
        const auto is_ours = [&](const Member& member) { return is_among(here, member) && member.played_for == team; };
        all.push_back(
            {tr_name("team", team_name(team)), {team, true}, score, std::ranges::any_of(room.roster, is_ours)});
    }
    for (const Member& member : room.roster) {
        const bool takes_part = room.cup ? member.place > 0 : member.seat || member.feats != Feats{};
        if (room.teams.empty() && takes_part)
            all.push_back({member.name, outfit_of(member), member.score, is_among(here, member)});
    }
    const auto rank = [&](const Contender& one) { return (room.cup ? one.score : MatchScore{one.score.wins}).merit(); };
    std::ranges::stable_sort(all, std::greater{}, rank);
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index].merit = merit_of(room, all[index].score);
        all[index].place = index > 0 && rank(all[index - 1]) == rank(all[index]) ? all[index - 1].place : index + 1;
    }
    return all;
}

std::string side_name(const std::string& name, std::optional<std::uint8_t> team) {
    return team ? tr_name("team", team_name(*team)) : isolate(name);
}

std::string merit_text(const RoomState& room, std::uint32_t merit) {
    return room.cup ? trn("{count} point", "{count} points", merit) : trn("{count} win", "{count} wins", merit);
}

std::string ordinal(std::size_t place) {
    // Translators: A place after the first. The four endings are English ones, so yours may all be the same.
    constexpr std::array forms{N_("{place}th"), N_("{place}st"), N_("{place}nd"), N_("{place}rd")};
    if (place == 1) return tr("place|1st");
    const bool plain = place % 10 >= forms.size() || place / 10 % 10 == 1;
    return tr(forms[plain ? 0 : place % 10], {{"place", place}});
}

std::string goal_of(Mode mode) { return tr(traits_of(mode).goal); }

bool pays_double(const RoomState* room, std::size_t number) {
    return room != nullptr && room->cup && room->cup->last_pays_double && number == room->cup->rounds.size();
}

std::string round_name(const RoomState* room, const World& world) {
    if (room == nullptr || !room->cup || room->waiting) return "";
    const std::size_t rounds = room->cup->rounds.size();
    const std::size_t number = room->cup->played + (world.round.phase == Phase::playing ? 1U : 0U);
    // Translators: The last round of a cup pays double points.
    if (pays_double(room, number)) return tr("Last round ×2");
    return tr("Round {number} of {rounds}",
              {{"number", std::min(std::max<std::size_t>(number, 1), rounds)}, {"rounds", rounds}});
}

}  // namespace snake::view
