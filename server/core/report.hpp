// What the server tells its host about itself.
#pragma once

#include <string>

#include "shared/net/address.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

struct PlayerReport {
    PlayerId id{};  // counts people from 1
    std::string name;
    PublicKey identity{};  // of the screen
    Address address;       // the latest
    std::string room;
    bool spectator = false;
    bool away = false;
    bool muted = false;
    std::uint32_t score = 0;
    bool leader = false;  // in charge of a party
    std::optional<std::uint8_t> team{};
    std::optional<ColourId> colour{};
};

struct RoomReport {
    std::string name;
    bool listed = false;  // an unlisted room's name is all that keeps strangers out
    Mode mode = Mode::arena;
    Phase phase = Phase::playing;
    int people = 0;  // spectators and reserved seats included
    int bots = 0;
    int seats = 0;
    bool party = false;
};

// Totals since the start.
struct Counters {
    std::uint64_t ticks = 0;
    std::uint64_t dropped_ticks = 0;  // given up after a stall
    std::uint64_t joins = 0;
    std::uint64_t resumes = 0;
    std::uint64_t snake_ticks = 0;  // ticks lived by people's snakes
    std::uint64_t waits = 0;
    std::uint64_t suspensions = 0;
    std::uint64_t suspended_ticks = 0;
    std::uint64_t keyframes = 0;
    std::uint64_t desyncs = 0;
    std::uint64_t failed_rooms = 0;  // closed because their tick threw
    std::uint64_t deltas = 0;
    std::uint64_t delta_bytes = 0;
    std::uint64_t rejected_packets = 0;  // malformed, forged, repeated or over a rate
    std::array<std::uint64_t, static_cast<std::size_t>(last_of(Reason{})) + 1> refusals{};  // by Reason
};

}  // namespace snake
