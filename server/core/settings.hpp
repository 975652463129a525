// What the server's logic can be told. The defaults here are the defaults of the settings file.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "shared/base/word_list.hpp"
#include "shared/game/bot.hpp"
#include "shared/game/map.hpp"
#include "shared/protocol/chat.hpp"
#include "shared/protocol/query.hpp"
#include "shared/protocol/room_state.hpp"

namespace snake {

inline constexpr int most_players = 4000;

// What one round of a rotation plays.
struct RotationEntry {
    Mode mode = Mode::arena;  // any but daily
    std::optional<Map> map{};
    std::optional<std::size_t> fitting_map{};  // in place of `map`: the built-in one that suits the snakes nth best
    std::uint8_t length_percent = 100;         // of the room's round length

    bool operator==(const RotationEntry&) const = default;
};

struct RoomSettings {
    Setup setup{.width = 0, .height = 0};  // passed through `complete`, so a side of 0 is chosen by the seats
    int bots = 6;                          // bots fill up to this many snakes
    Strength bot_strength = Strength::normal;
    std::optional<std::uint64_t> seed;  // otherwise random
    std::optional<Day> past_day{};      // whose `daily` is played, in place of today's
    Speed speed = Speed::normal;
    std::optional<Map> map{};  // in place of the setup's size
    int min_players = 1;       // no round begins with fewer people seated
    int wins = 0;              // that take a match; 0 for endless rounds
    bool ranked = true;
    bool ends_without_people = false;  // a round of one life ends soon after its last person has died, match or not
    bool for_party = false;            // people keep their teams, names and colours, and guards can be automatic
    int rounds = 0;                    // of a cup; 0 for none. Not together with `wins`.
    std::vector<RotationEntry> rotation{};  // in place of the setup's mode and of `map`
    bool fitted = false;                    // an open board is sized by the number of snakes
    std::vector<Mode> drawn_from{};         // if any, the rotation is drawn anew from these for each match
    EnumSet<PickupKind> left_out_pickups{};
    bool together = false;  // the people are the first team, and as many bots the second
    bool guards = false;    // players may have them, and then the room does not rank

    bool operator==(const RoomSettings&) const = default;
};

inline bool last_pays_double(const RoomSettings& room) { return !room.drawn_from.empty() && room.rounds > 1; }

// The settings as they are played: `daily` drops what it ignores, a map gives the size, and the setup is complete.
RoomSettings as_played(RoomSettings wanted);

struct LagSettings {
    int wait_ticks = 15;
    int suspensions = 3;
    std::chrono::seconds seat_time{30};
    bool last_look = true;

    bool operator==(const LagSettings&) const = default;
};

struct ServerSettings {
    std::string name = "Glitch Snake";
    std::string password;
    std::string public_url;  // of the page, for invitations; at most `max_link_bytes`
    int max_players = 256;
    int per_address = 32;
    int max_rooms = 512;
    bool parties = true;     // players may open them
    bool one_party = false;  // for a hosted game: whatever they ask for, everyone joins the party of the first
    ChatMode chat = ChatMode::free;
    WordList blocked_words{};    // in names, room names and chat
    bool public_replays = true;  // players may fetch those behind the boards
    LagSettings lag;
    RoomSettings room;  // for unlisted rooms, and what a party's leader does not choose

    // The listed rooms. With none, there is one named after each mode, made from `room`.
    std::map<std::string, RoomSettings> rooms;

    bool operator==(const ServerSettings&) const = default;
};

ChatRules chat_rules_of(const ServerSettings& settings);

}  // namespace snake
