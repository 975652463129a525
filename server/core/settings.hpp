// What the server's logic can be told. The defaults here are the defaults of the settings file.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "shared/game/bot.hpp"
#include "shared/protocol/query.hpp"

namespace snake {

inline constexpr int most_players = 4000;

struct RoomSettings {
    Setup setup{.width = 0, .height = 0};  // passed through `complete`, so a side of 0 is chosen by the seats
    int bots = 6;                          // bots fill up to this many snakes
    Strength bot_strength = Strength::normal;
    std::optional<std::uint64_t> seed;         // otherwise random
    std::uint16_t protocol = oldest_protocol;  // the oldest that can play it

    bool operator==(const RoomSettings&) const = default;
};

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
    int max_players = 256;
    int per_address = 32;
    int max_rooms = 512;
    LagSettings lag;
    RoomSettings room;  // for unlisted rooms

    // The listed rooms. With none, there is one named after each mode, made from `room`.
    std::map<std::string, RoomSettings> rooms;

    bool operator==(const ServerSettings&) const = default;
};

}  // namespace snake
