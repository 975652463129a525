// How whoever plays a round tells of it: a server's room, or a match's referee.
#pragma once

#include <span>

#include "shared/game/command.hpp"
#include "shared/game/house_rules.hpp"
#include "shared/game/result.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {

struct RoundStart {
    std::string_view room;
    Day day;
    std::uint64_t seed;  // the round is played with Rng{seed}
    const World* world;  // just before the round's first tick, whose delta holds RoundBegan
    HouseRules house{};
    bool ranked = true;  // its scores may reach the leaderboard
};

// Follows one round. It is destroyed after the tick that holds RoundEnded, or earlier if the room closes.
class RoundObserver {
public:
    virtual ~RoundObserver() = default;

    // Names the person in a seat: at the start for those seated, and after the tick in which another has Joined.
    virtual void identify(SeatId seat, const PublicKey& identity) = 0;

    // After `identify`, if that player is a program.
    virtual void mark_program(const PublicKey& /*identity*/) {}

    // `world` is the result of `delta`, and `encoded` is its bytes.
    virtual void on_tick(std::span<const Command> commands, const Delta& delta, ByteView encoded,
                         const World& world) = 0;

    // After the tick that holds RoundEnded.
    virtual void on_result(const RoundResult& /*result*/) {}
};

}  // namespace snake
