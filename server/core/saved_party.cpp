// A stored format. It shares some types with the wire, so a change to one of those must raise `saved_room_format`.
#include "server/core/saved_party.hpp"

#include <set>

#include "server/core/limits.hpp"
#include "shared/protocol/archive.hpp"

template <class Archive>
struct cereal::specialize<Archive, snake::Player, cereal::specialization::non_member_serialize> : std::true_type {};

namespace snake {

void serialize(auto& archive, Player& one) {
    archive(one.id, one.screen, one.slot, one.role, one.key, one.token, one.presence, one.wish,
            capped<max_name_bytes>(one.name), one.seat, one.team, one.colour, one.ready, one.muted, one.shut_out,
            one.in_cup, one.has_played, one.played_for, one.score, one.feats, one.totals);
}

void serialize(auto& archive, NewCode& row) { archive(capped<party_code_length>(row.code)); }
void serialize(auto& archive, RotationEntry& entry) { archive(entry.mode, entry.fitting_map, entry.length_percent); }

void serialize(auto& archive, MatchProgress& match) {
    for (MatchScore& team : match.teams) archive(team);
    archive(match.team_count, match.played, match.wins_needed, match.decided);
}

void serialize(auto& archive, SavedParty& party) {
    constexpr std::size_t most_entries = 2 * limits::roster_entries;  // only those who have left give way at the limit
    archive(capped<party_code_length>(party.code), party.options, party.leader, party.locked,
            capped<most_entries>(party.roster), party.match, capped<max_rounds>(party.rotation), party.in_match,
            party.paused, capped<limits::party_codes * party_code_length>(party.old_codes));
}

namespace {

constexpr std::uint16_t saved_room_format = 1;

void check_saved(bool holds, const char* fault) {
    if (!holds) throw Malformed{fault};
}

void check_saved_roster(const SavedParty& party) {
    std::map<PlayerId, const Player*> by_id;
    std::set<std::pair<PlayerId, Slot>> slots;
    std::set<SeatId> seats;
    for (const Player& one : party.roster) {
        check_saved(by_id.emplace(one.id, &one).second && slots.emplace(one.screen, one.slot).second &&
                        (!one.seat || seats.insert(*one.seat).second),
                    "two players have one place");
        check_saved(one.slot < max_screen_players && (one.slot == 0) == (one.screen == one.id) &&
                        one.role != Role::enquirer && (one.role == Role::bot) == is_bot(one.id) &&
                        one.team < max_teams && one.played_for < max_teams &&
                        one.seat.has_value() == (takes_seat(one.role) && one.presence <= Presence::away),
                    "a player is impossible");
    }
    for (const Player& one : party.roster) {
        const auto first = by_id.find(one.screen);
        check_saved(one.presence > Presence::away ||
                        (first != by_id.end() && first->second->slot == 0 && first->second->role == one.role &&
                         first->second->presence <= Presence::away),
                    "a player has no screen");
    }
}

void check_saved_party(const SavedParty& party) {
    constexpr int most_rounds_played = 1'000'000;  // more than a year of play
    check_saved(party.match.team_count <= max_teams && party.match.played <= most_rounds_played,
                "the match is impossible");
    for (const RotationEntry& round : party.rotation) {
        check_saved(!traits_of(round.mode).solo() && round.length_percent > 0 && round.length_percent <= 100,
                    "a round is impossible");
    }
    check_saved(party.code.size() == party_code_length, "the code is impossible");
    check_saved_roster(party);
}

}  // namespace

Bytes write_saved_room(const SavedRoom& room) {
    if (room.index() == 0) return {};
    Bytes bytes = encode(saved_room_format);
    encode(room, bytes);
    return bytes;
}

SavedRoom read_saved_room(ByteView bytes) {
    if (bytes.empty()) return {};
    std::uint16_t format = 0;
    decode_front(bytes, format);
    check_saved(format == saved_room_format, "another version saved it");
    auto room = decode<SavedRoom>(bytes);
    if (const auto* party = std::get_if<SavedParty>(&room)) check_saved_party(*party);
    return room;
}

}  // namespace snake
