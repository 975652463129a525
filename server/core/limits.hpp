// Every rate and time limit of the server's logic. The limits on sizes stand with the messages in shared/protocol.
#pragma once

#include "shared/base/rate_limiter.hpp"
#include "shared/game/types.hpp"

namespace snake {

namespace limits {

inline constexpr Duration second = std::chrono::seconds{1};

inline constexpr Duration away_after = second;              // of silence; the seat's time runs from here
inline constexpr Duration connection_timeout = 5 * second;  // of silence, or without a Join
inline constexpr Duration party_memory = 600 * second;      // of a lapsed member; a deserted party closes after as long
inline constexpr Duration stand_in_after = 15 * second;     // without the leader
inline constexpr Duration store_patience = 2 * second;      // of a Join that waits for its room's row
inline constexpr Ticks regrouping = std::chrono::seconds{3};     // after a restart, the first back waits for the rest
inline constexpr std::size_t room_lookups = 1024;                // that the store has yet to answer
inline constexpr Ticks podium_length = std::chrono::seconds{8};  // unless someone who can be ready cuts it short
inline constexpr Ticks round_without_people = std::chrono::seconds{3};
inline constexpr std::size_t roster_entries = 2048;  // of one room; past that, one who has left is forgotten
inline constexpr std::size_t lapsed_people = 64;     // of one room; past that, the longest gone has left
inline constexpr int removed_players = 1024;         // of one party
inline constexpr std::size_t partings = 1024;        // kicks and take-overs that a sleeping client may yet be told of
inline constexpr std::size_t party_codes = 16;       // that a party's own people may still come back by
inline constexpr std::size_t replay_fetches = 64;    // parts that are being read
inline constexpr int replay_parts_per_tick = 4;
inline constexpr int handshakes_per_tick = 32;
inline constexpr int spare_connections = 256;  // an overloaded server looks lossy to all, and must not double its load
inline constexpr std::size_t bot_work_per_tick = 250'000;  // of one room, shared among the bots that step; see Bot
inline constexpr Tick last_tick{0xF000'0000};              // of one room, so that no timer wraps
inline constexpr std::size_t remembered_addresses = 65'536;

inline constexpr Rate inputs{600, second / 120};  // a connection; a client sends about 30 a second at most
inline constexpr Rate requests{60, second / 20};  // reliable messages on a connection
inline constexpr Rate keyframes{3, 2 * second};   // that a player asks for
inline constexpr Rate pauses{10, second};
inline constexpr Rate interruptions{5, 10 * second};      // of a party's match, by a restart or a return to the lobby
inline constexpr Rate chat{5, second};                    // a player
inline constexpr Rate room_chat{40, second / 20};         // all in a room
inline constexpr Rate replay_parts{64, second / 20};      // an address
inline constexpr Rate logged_refusals{100, second / 10};  // the rest are only counted

// For one address. Each player there may hold its old connection and several tries at a new one.
constexpr int connections(int per_address) { return (4 * per_address) + 8; }
constexpr Rate connects(int per_address) { return {connections(per_address), second / (per_address + 2)}; }
constexpr Rate wrong_passwords(int per_address) { return {per_address + 8, 240 * second / (per_address + 8)}; }

// Hard limits, twice the soft ones above. Over a soft limit we send a Refusal; over a hard one we drop the packet.
constexpr int peers(int per_address) { return 2 * connections(per_address); }
constexpr Rate answered_connects(int per_address) {
    return {2 * connects(per_address).burst, connects(per_address).spacing / 2};
}

}  // namespace limits
}  // namespace snake
