// Every rate and time limit of the server's logic. The limits on sizes stand with the messages in shared/protocol.
#pragma once

#include <algorithm>

#include "shared/base/time.hpp"
#include "shared/game/types.hpp"

namespace snake {

// So many at once, and then one more each `spacing`.
struct Rate {
    int burst;
    Duration spacing;
};

// Spends a Rate. Its only state is the time at which the whole burst is available again.
class RateLimiter {
public:
    [[nodiscard]] bool available(Rate rate, Time now) const {
        return whole_at_ - now <= (rate.burst - 1) * rate.spacing;
    }
    [[nodiscard]] bool whole(Time now) const { return whole_at_ <= now; }

    bool spend(Rate rate, Time now) {
        if (!available(rate, now)) return false;
        whole_at_ = std::max(whole_at_, now) + rate.spacing;
        return true;
    }

private:
    Time whole_at_{};
};

namespace limits {

inline constexpr Duration second = std::chrono::seconds{1};

inline constexpr Duration away_after = second;                // of silence; the seat's time runs from here
inline constexpr Duration connection_timeout = 5 * second;    // of silence, or without a Join
inline constexpr Duration leader_seat_time = 600 * second;    // in a party's lobby: time to go and send the link
inline constexpr Duration screen_joins_within = 10 * second;  // seats are kept this long for a screen's other players
inline constexpr Ticks podium_length = std::chrono::seconds{8};  // unless someone who can be ready cuts it short
inline constexpr Ticks round_without_people = std::chrono::seconds{3};
inline constexpr std::size_t tallied_players = 2048;  // of one room; past that, the least successful is forgotten
inline constexpr std::size_t removed_players = 1024;  // of one party; as many again may be muted
inline constexpr int handshakes_per_tick = 32;
inline constexpr std::size_t bot_work_per_tick = 250'000;  // of one room, shared among the bots that step; see Bot
inline constexpr Tick last_tick{0xF000'0000};              // of one room, so that no timer wraps
inline constexpr std::size_t remembered_addresses = 65'536;

inline constexpr Rate inputs{600, second / 120};  // a connection; a client sends 30 a second
inline constexpr Rate requests{60, second / 20};  // reliable messages on a connection
inline constexpr Rate keyframes{3, 2 * second};   // that a player asks for
inline constexpr Rate pauses{10, second};
inline constexpr Rate chat{5, second};                    // a player
inline constexpr Rate room_chat{40, second / 20};         // all in a room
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
