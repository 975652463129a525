// The messages of parties and matches, all of protocol 2. None of this is world state.
#pragma once

#include "shared/game/house_rules.hpp"

namespace snake {

inline constexpr std::uint16_t party_protocol = 2;

// A party's room is named by this and its code, as in its link. So Join::room asks for a party as for any room.
inline constexpr std::string_view party_prefix = "party=";
inline constexpr std::size_t party_code_length = 6;

inline constexpr int max_party_seats = 32;
inline constexpr std::size_t max_party_members = 64;  // spectators included
inline constexpr int max_party_side = 128;
inline constexpr Ticks shortest_party_round = std::chrono::seconds{30};
inline constexpr Ticks longest_party_round = std::chrono::minutes{30};
inline constexpr int max_wins = 99;
inline constexpr std::size_t max_offered_maps = 64;
inline constexpr std::size_t max_tally_rows = 64;
inline constexpr int max_screen_players = 4;

// What a party's leader chooses. The server brings numbers within the limits above.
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

    bool operator==(const PartyOptions&) const = default;
    void serialize(auto& archive) {
        archive(mode, capped<max_room_bytes>(map), width, height, speed, round_length, bots, teams, wins);
    }
};

// The window or page that a player sits at. Its players land in one room, lead together and are removed together.
struct ScreenInfo {
    std::array<std::uint8_t, 16> secret{};    // random, and the same for all its players
    std::uint8_t players = 1;                 // the room must have seats for them all
    std::optional<PartyOptions> new_party{};  // opens a party, in place of the room asked for

    bool operator==(const ScreenInfo&) const = default;
    void serialize(auto& archive) { archive(secret, players, new_party); }
};

struct PartyCommand {
    enum class Action : std::uint8_t {
        ready,  // also asks for a rematch
        not_ready,
        team,   // puts `member` in `team`, in the lobby. Only the leader may move another screen's player.
        start,  // from here on, the leader's alone. In a match, it restarts the match.
        lobby,
        mute,
        unmute,
        remove,
        hand_over,
    };
    friend constexpr Action last_of(Action /*any*/) { return Action::hand_over; }

    Action action = Action::ready;
    std::uint32_t member = 0;
    std::uint8_t team = 0;

    bool operator==(const PartyCommand&) const = default;
    void serialize(auto& archive) { archive(action, member, team); }
};

// A person in a party. Their team, and whether they are away, stand in their seat in the world.
struct Member {
    std::uint32_t id = 0;  // as SessionId::player
    std::string name;
    std::optional<SeatId> seat;  // none for a spectator
    bool ready = false;
    bool muted = false;
    bool can_lead = false;  // programs and released clients cannot, and are always ready

    bool operator==(const Member&) const = default;
    void serialize(auto& archive) { archive(id, capped<max_name_bytes>(name), seat, ready, muted, can_lead); }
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

    bool operator==(const PartyState&) const = default;
    void serialize(auto& archive) {
        archive(capped<party_code_length>(code), leader, options, capped<max_offered_maps>(maps),
                capped<max_party_members>(members));
    }
};

// A player's line in the standings, which outlasts their leaving.
struct TallyRow {
    std::string name;
    std::uint32_t wins = 0;     // rounds won in this match
    std::uint32_t matches = 0;  // these three count since the room opened
    std::uint32_t rounds = 0;
    std::uint32_t kills = 0;

    bool operator==(const TallyRow&) const = default;
    void serialize(auto& archive) { archive(capped<max_name_bytes>(name), wins, matches, rounds, kills); }
};

// Sent reliably on joining and after each change, in a party and in a room that has matches or waits for players.
struct RoomState {
    bool waiting = false;  // no round is on: the world stands at round 0. A party is then in its lobby.
    std::uint16_t min_players = 1;
    std::uint8_t wins_needed = 0;
    std::string match_winner{};              // from the deciding round until the next match begins
    std::vector<std::uint32_t> team_wins{};  // in this match, by team
    std::vector<TallyRow> tally{};           // best first: by matches, then rounds, then kills
    std::optional<PartyState> party{};

    bool operator==(const RoomState&) const = default;
    void serialize(auto& archive) {
        archive(waiting, min_players, wins_needed, capped<max_name_bytes>(match_winner), capped<max_teams>(team_wins),
                capped<max_tally_rows>(tally), party);
    }
};

}  // namespace snake
