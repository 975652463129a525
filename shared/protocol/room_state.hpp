// What a client is told of its room beside the world: who belongs to it, and how their match stands.
#pragma once

#include <tuple>

#include "shared/protocol/party.hpp"

namespace snake {

inline constexpr std::size_t max_standings = 64;      // in a RoomState, apart from a party's own people
inline constexpr std::size_t max_sent_members = 256;  // with them

enum class Role : std::uint8_t {
    player,
    program,  // always ready, never leads, and ranks apart from people
    spectator,
    big_screen,  // a spectator that shows the game to a party's pads
    enquirer,    // joins no room, and only asks for scores and replays
    bot,         // the server's own; no client may ask to be one
};
constexpr Role last_of(Role /*any*/) { return Role::bot; }
constexpr bool takes_seat(Role role) { return role == Role::player || role == Role::program || role == Role::bot; }

enum class Presence : std::uint8_t {
    present,
    hidden,  // connected, in a tab that is out of sight
    away,    // its connection is closed or silent. Up to here the seat is kept.
    lapsed,  // away for too long. Up to here they belong to a party.
    left,    // only their wins and points are kept
    removed  // by a party's leader. No client is told of these.
};
constexpr Presence last_of(Presence /*any*/) { return Presence::removed; }

// What a player has done in this match, from which a podium picks its awards.
struct Feats {
    std::uint32_t kills = 0;
    std::uint32_t deaths = 0;
    std::uint32_t meals = 0;
    std::uint32_t pickups = 0;
    std::uint32_t turns = 0;
    std::uint32_t longest = 0;     // snake, in cells, in a mode with food
    std::uint32_t best_score = 0;  // of one round
    Ticks alive{};

    bool operator==(const Feats&) const = default;
    void serialize(auto& archive) { archive(kills, deaths, meals, pickups, turns, longest, best_score, alive); }
};

// A player's or a team's part in the match being played.
struct MatchScore {
    std::uint32_t wins = 0;
    std::uint32_t points = 0;      // in a cup
    std::uint32_t gained = 0;      // of those, in its latest round
    bool placed = false;           // in that round
    std::uint32_t best_score = 0;  // of one round

    // A cup's order: most points, then most rounds won, then the latest round, then the best score.
    [[nodiscard]] auto merit() const { return std::tuple{points, wins, gained, placed, best_score}; }

    bool operator==(const MatchScore&) const = default;
    void serialize(auto& archive) { archive(wins, points, gained, placed, best_score); }
};

// Since the room opened.
struct RoomTotals {
    std::uint32_t matches = 0;
    std::uint32_t rounds = 0;
    std::uint32_t kills = 0;

    auto operator<=>(const RoomTotals&) const = default;
    void serialize(auto& archive) { archive(matches, rounds, kills); }
};

// An entry of a room's roster, as far as everyone may know it.
struct Member {
    PlayerId id{};
    PlayerId screen{};  // the id of the first player at the same screen. They lead, get ready and are muted together.
    Role role = Role::player;
    Presence presence = Presence::present;
    std::string name{};
    std::optional<SeatId> seat{};
    std::optional<std::uint8_t> team{};
    ColourId colour{};
    bool ready = false;
    bool muted = false;
    std::optional<std::uint16_t> pad_lead_ms{};  // see PadLead

    std::optional<std::uint8_t> played_for{};  // their team in this match, which stays while the next one's are picked
    MatchScore score{};                        // in a RoomState, that team's if they have one
    std::uint16_t place = 0;                   // in a cup, from 1; 0 for someone who has no part in it
    Feats feats{};
    RoomTotals totals{};

    [[nodiscard]] bool belongs() const { return role != Role::bot && presence <= Presence::lapsed; }

    bool operator==(const Member&) const = default;
    void serialize(auto& archive) {
        archive(id, screen, role, presence, capped<max_name_bytes>(name), seat, team, colour, ready, muted, pad_lead_ms,
                played_for, score, place, feats, totals);
    }
};

// What a round plays.
struct Stage {
    Mode mode = Mode::arena;
    std::string map{};  // empty for an open board

    bool operator==(const Stage&) const = default;
    void serialize(auto& archive) { archive(mode, capped<max_room_bytes>(map)); }
};

// A match of a fixed number of rounds, each of which pays a point for every rival placed below.
struct CupState {
    std::uint8_t played = 0;      // rounds that have ended
    std::vector<Stage> rounds{};  // all of them. A later one's map may yet change with the players.
    bool last_pays_double = false;

    bool operator==(const CupState&) const = default;
    void serialize(auto& archive) { archive(played, capped<max_rounds>(rounds), last_pays_double); }
};

// Sent reliably on joining and after each change, in a party and in a room that has matches or waits for players.
struct RoomState {
    bool waiting = false;     // no round is on: the world stands at round 0. A party is then in its lobby.
    bool regrouping = false;  // likewise at round 0: after a restart, a match waits for its people to come back
    std::uint16_t min_players = 1;
    std::uint8_t wins_needed = 0;
    std::vector<Champion> champions{};  // from the deciding round until the next match begins
    std::vector<MatchScore> teams{};
    std::vector<Member> roster{};  // best first: by a cup's places, and then by the totals. Ids rise with arrival.
    std::optional<PartyState> party{};
    std::optional<CupState> cup{};

    // Null if it is not listed.
    [[nodiscard]] const Member* find(PlayerId id) const {
        const auto found = std::ranges::find(roster, id, &Member::id);
        return found != roster.end() ? &*found : nullptr;
    }

    bool operator==(const RoomState&) const = default;
    void serialize(auto& archive) {
        archive(waiting, regrouping, min_players, wins_needed, capped<max_seats>(champions), capped<max_teams>(teams),
                capped<max_sent_members>(roster), party, cup);
    }
};

}  // namespace snake
