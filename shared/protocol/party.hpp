// The messages of parties and matches, from protocol 2 on. None of this is world state.
#pragma once

#include "shared/game/house_rules.hpp"
#include "shared/net/link.hpp"
#include "shared/protocol/colours.hpp"
#include "shared/protocol/versions.hpp"

namespace snake {

inline constexpr int max_party_seats = 32;
inline constexpr std::size_t max_party_members = 64;  // spectators included
inline constexpr int max_party_side = 128;
inline constexpr Ticks shortest_party_round = std::chrono::seconds{30};
inline constexpr Ticks longest_party_round = std::chrono::minutes{30};
inline constexpr int max_wins = 99;
inline constexpr int max_rounds = 99;  // of a cup
inline constexpr std::uint16_t longest_pad_lead_ms = 1000;
inline constexpr std::size_t max_offered_maps = 64;
inline constexpr std::size_t max_tally_rows = 64;
inline constexpr int max_screen_players = 4;

// What a party's leader chooses. The server brings numbers within the limits above.
// The defaults are those of protocol 2; a current client opens a party with `mixed_cup`.
struct PartyOptions {
    Mode mode = Mode::arena;  // any but daily
    std::string map{};        // one of PartyState::maps; empty for an open board of the size below
    std::uint16_t width = Setup{}.width;
    std::uint16_t height = Setup{}.height;
    Speed speed = Speed::normal;
    Ticks round_length = std::chrono::seconds{90};
    std::uint16_t bots = 4;  // bots fill up to this many snakes, and even up the teams; 0 for none
    std::uint8_t teams = 0;
    std::uint8_t wins = 3;  // that take the match; 0 for endless rounds

    std::uint8_t rounds = 0;  // of a cup, in place of `wins`; 0 for none
    bool mixed = false;       // the mode and the map change each round, in place of those above
    bool fitted = false;      // an open board is sized by the number of snakes, in place of the size above
    bool pickups = false;
    bool gentle_bots = false;  // otherwise they are as strong as the host's

    bool operator==(const PartyOptions&) const = default;
    void serialize(auto& archive) {
        archive(mode, capped<max_room_bytes>(map), width, height, speed, round_length, bots, teams, wins);
        archive.since(cup_protocol, rounds, mixed, fitted, pickups, gentle_bots);
    }
};

// A server of protocol 2 reads only the first fields, and so plays a first-to-3.
inline PartyOptions mixed_cup() {
    return {.round_length = std::chrono::seconds{75},
            .rounds = 7,
            .mixed = true,
            .fitted = true,
            .pickups = true,
            .gentle_bots = true};
}

// The window or page that a player sits at. Its players land in one room, lead together and are removed together.
struct ScreenInfo {
    std::array<std::uint8_t, 16> secret{};    // random, and the same for all its players
    std::uint8_t players = 1;                 // the room must have seats for them all
    std::optional<PartyOptions> new_party{};  // opens a party, in place of the room asked for
    std::optional<ColourId> colour{};         // that this player would like
    bool big_screen = false;                  // of a spectator: it shows the game to a party's pads

    bool operator==(const ScreenInfo&) const = default;
    void serialize(auto& archive) {
        archive(secret, players, new_party);
        archive.since(cup_protocol, colour, big_screen);
    }
};

struct PartyCommand {
    enum class Action : std::uint8_t {
        ready,  // also asks for a rematch
        not_ready,
        team,   // puts `member` in `team`, in the lobby. Only the leader may move another screen's player.
        start,  // from here on, the leader's or a stand-in's. In a match, it restarts the match.
        lobby,
        mute,
        unmute,
        remove,  // from here on, not a stand-in's
        hand_over,
        lock,  // from here on, protocol 3. A locked party takes back its own people, and no newcomer.
        unlock,
        new_code,  // the old one then admits only those who were there
    };
    friend constexpr Action last_of(Action /*any*/) { return Action::new_code; }

    Action action = Action::ready;
    std::uint32_t member = 0;
    std::uint8_t team = 0;

    bool operator==(const PartyCommand&) const = default;
    void serialize(auto& archive) { archive(action, member, team); }
};

// Protocol 3. The player steers by a big screen, and their own tick runs this far ahead of the server's. None once they
// watch their own picture again. Sent on each change; a new connection begins with none.
struct PadLead {
    std::optional<std::uint16_t> lead_ms;

    bool operator==(const PadLead&) const = default;
    void serialize(auto& archive) { archive(lead_ms); }
};

// A person in a party. Their team, and whether they are away, stand in their seat in the world.
struct Member {
    std::uint32_t id = 0;  // as SessionId::player
    std::string name;
    std::optional<SeatId> seat;  // none for a spectator
    bool ready = false;
    bool muted = false;
    bool can_lead = false;  // programs and clients of protocol 1 cannot, and are always ready
    bool big_screen = false;
    std::optional<std::uint16_t> pad_lead_ms{};  // see PadLead

    bool operator==(const Member&) const = default;
    void serialize(auto& archive) {
        archive(id, capped<max_name_bytes>(name), seat, ready, muted, can_lead);
        archive.since(cup_protocol, big_screen, pad_lead_ms);
    }
};

struct OfferedMap {
    std::string name;

    bool operator==(const OfferedMap&) const = default;
    void serialize(auto& archive) { archive(capped<max_room_bytes>(name)); }
};

struct PartyState {
    std::string code;
    std::uint32_t leader = 0;  // a member's id; 0 while nobody can lead
    PartyOptions options;
    std::vector<OfferedMap> maps;
    std::vector<Member> members;  // in order of arrival
    std::string absent_leader{};  // while `leader` only stands in: for whom
    bool locked = false;

    bool operator==(const PartyState&) const = default;
    void serialize(auto& archive) {
        archive(capped<party_code_length>(code), leader, options, capped<max_offered_maps>(maps),
                capped<max_party_members>(members));
        archive.since(cup_protocol, capped<max_name_bytes>(absent_leader), locked);
    }
};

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

// A player's line in the standings, which outlasts their leaving.
struct TallyRow {
    std::string name;
    std::uint32_t wins = 0;     // rounds won in this match
    std::uint32_t matches = 0;  // these three count since the room opened
    std::uint32_t rounds = 0;
    std::uint32_t kills = 0;

    std::uint32_t points = 0;      // in this cup; with teams, the team's
    std::uint32_t gained = 0;      // of those, in its latest round
    std::uint16_t place = 0;       // in this cup, from 1, with ties broken; 0 for someone who has no part in it
    std::optional<SeatId> seat{};  // none once they have gone
    ColourId colour{};
    std::optional<std::uint8_t> team{};
    Feats feats{};

    bool operator==(const TallyRow&) const = default;
    void serialize(auto& archive) {
        archive(capped<max_name_bytes>(name), wins, matches, rounds, kills);
        archive.since(cup_protocol, points, gained, place, seat, colour, team, feats);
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
    std::uint8_t played = 0;                   // rounds that have ended
    std::vector<Stage> rounds{};               // all of them. A later one's map may yet change with the players.
    std::vector<std::uint32_t> team_points{};  // by team

    bool operator==(const CupState&) const = default;
    void serialize(auto& archive) { archive(played, capped<max_rounds>(rounds), capped<max_teams>(team_points)); }
};

// Sent reliably on joining and after each change, in a party and in a room that has matches or waits for players.
struct RoomState {
    bool waiting = false;  // no round is on: the world stands at round 0. A party is then in its lobby.
    std::uint16_t min_players = 1;
    std::uint8_t wins_needed = 0;
    std::string match_winner{};              // from the deciding round until the next match begins
    std::vector<std::uint32_t> team_wins{};  // in this match, by team
    std::vector<TallyRow> tally{};           // best first: by a cup's places, then by matches, rounds and kills
    std::optional<PartyState> party{};
    std::optional<CupState> cup{};

    bool operator==(const RoomState&) const = default;
    void serialize(auto& archive) {
        archive(waiting, min_players, wins_needed, capped<max_name_bytes>(match_winner), capped<max_teams>(team_wins),
                capped<max_tally_rows>(tally), party);
        archive.since(cup_protocol, cup);
    }
};

}  // namespace snake
