// What the server's logic needs from the world outside it. Every call is made on the game thread and must not block.
// The defaults do nothing, which is all that a test or a simulation needs.
#pragma once

#include <future>
#include <memory>
#include <span>

#include "shared/game/command.hpp"
#include "shared/net/address.hpp"
#include "shared/protocol/messages.hpp"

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

enum class Severity : std::uint8_t { info, warning };

class Services {
public:
    virtual ~Services() = default;

    // Users' text in the line is already quoted.
    virtual void log(Severity /*severity*/, std::string_view /*line*/) {}

    [[nodiscard]] virtual Day today() const { return {}; }

    // What to tell a banned player: the reason and the time left.
    virtual std::optional<Notice> ban_on(const PublicKey& /*identity*/, Ip /*ip*/) { return std::nullopt; }

    // Null if nobody wants to follow it.
    virtual std::unique_ptr<RoundObserver> observe(const RoundStart& /*start*/) { return nullptr; }

    // People only. At most `max_score_rows`, best first.
    virtual std::vector<ScoreRow> top_scores(AskScores /*asked*/) { return {}; }

    // Of a replay behind a board. Its room's name is blanked unless it is among `listed_rooms`.
    virtual std::future<ReplayPart> read_replay(const AskReplay& asked,
                                                const std::vector<std::string>& /*listed_rooms*/) {
        std::promise<ReplayPart> none;
        none.set_value({asked});
        return none.get_future();
    }
};

}  // namespace snake
