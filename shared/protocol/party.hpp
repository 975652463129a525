// What a party's leader may choose and command.
#pragma once

#include "shared/game/house_rules.hpp"
#include "shared/game/result.hpp"
#include "shared/net/link.hpp"

namespace snake {

inline constexpr int max_party_seats = 32;
inline constexpr std::size_t max_party_members = 64;  // spectators included
inline constexpr int max_party_side = 128;
inline constexpr Ticks shortest_party_round = std::chrono::seconds{30};
inline constexpr Ticks longest_party_round = std::chrono::minutes{30};
inline constexpr int max_wins = 99;
inline constexpr int max_rounds = 99;  // of a cup
inline constexpr std::size_t max_offered_maps = 64;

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

    std::uint8_t rounds = 0;  // of a cup, in place of `wins`; 0 for none
    bool mixed = false;       // the mode and the map change each round, in place of those above
    bool fitted = false;      // an open board is sized by the number of snakes, in place of the size above
    bool pickups = false;
    bool gentle_bots = false;        // otherwise they are as strong as the host's
    EnumSet<Mode> left_out_modes{};  // of a mixed game; leaving all out leaves none out
    EnumSet<PickupKind> left_out_pickups{};
    bool guards = true;     // otherwise nobody has one
    bool together = false;  // all the people are one team, against as many bots, in place of `teams` and `bots`

    bool operator==(const PartyOptions&) const = default;
    void serialize(auto& archive) {
        archive(mode, capped<max_room_bytes>(map), width, height, speed, round_length, bots, teams, wins, rounds, mixed,
                fitted, pickups, gentle_bots, left_out_modes, left_out_pickups, guards, together);
    }
};

// What a new party plays, until its leader chooses otherwise.
inline PartyOptions mixed_cup() {
    return {.round_length = std::chrono::seconds{60},
            .rounds = 7,
            .mixed = true,
            .fitted = true,
            .pickups = true,
            .gentle_bots = true};
}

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
        lock,  // a locked party takes back its own people, and no newcomer.
        unlock,
        new_code,  // the old one then admits only those who were there
    };
    friend constexpr Action last_of(Action /*any*/) { return Action::new_code; }

    Action action = Action::ready;
    PlayerId member{};
    std::uint8_t team = 0;

    bool operator==(const PartyCommand&) const = default;
    void serialize(auto& archive) { archive(action, member, team); }
};

struct OfferedMap {
    std::string name;

    bool operator==(const OfferedMap&) const = default;
    void serialize(auto& archive) { archive(capped<max_room_bytes>(name)); }
};

struct PartyState {
    std::string code;
    PartyOptions options;
    std::vector<OfferedMap> maps;
    PlayerId leader{};    // the first player of the screen that leads; 0 while nobody can
    PlayerId stand_in{};  // likewise, while the leader is missed
    bool locked = false;

    [[nodiscard]] PlayerId in_charge() const { return stand_in != PlayerId{} ? stand_in : leader; }

    bool operator==(const PartyState&) const = default;
    void serialize(auto& archive) {
        archive(capped<party_code_length>(code), options, capped<max_offered_maps>(maps), leader, stand_in, locked);
    }
};

}  // namespace snake
