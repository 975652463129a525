// A PLAYER at work, in a match or on a live server. Only `work` ever waits, so a client's loop can drive one.
#pragma once

#include <memory>
#include <utility>

#include "client/bot/faults.hpp"
#include "client/bot/player_spec.hpp"
#include "shared/game/result.hpp"

namespace snake {

// For a program's first answer, and a Battlesnake's first replies.
inline constexpr std::chrono::seconds start_patience{5};

// What a player decides its next step from.
struct Position {
    const World& world;
    SeatId seat;
    const Snake& snake;                 // on a live server the predicted one, which is ahead of `world`
    std::span<const Cell> unconfirmed;  // the cells that it has taken since, oldest first
    std::chrono::milliseconds timeout;
};

class Contestant {
public:
    virtual ~Contestant() = default;

    // Before a new snake's countdown: the moment to start a program again that has crashed or hung.
    virtual void recover() {}

    virtual void see_tick(const World& /*world*/, std::span<const Event> /*events*/, std::optional<SeatId> /*you*/,
                          const std::optional<RoundResult>& /*result*/) {}
    virtual void see_link(bool /*lost*/) {}

    virtual void begin_game(const Position& /*position*/, std::uint64_t /*seed*/) {}
    virtual void end_game(const World& /*world*/) {}

    // A question that is still open is dropped, and its answer will be ignored.
    virtual void ask(const Position& position) = 0;

    // The step cannot wait, so a question that is still open has timed out.
    virtual void time_out() {}

    // Reads and writes, and waits no longer than `until`. True once nothing is outstanding.
    virtual bool work(Time /*until*/) { return true; }

    // The answer to the latest question, once only. None is straight on.
    std::optional<Direction> take_answer() { return std::exchange(answer_, std::nullopt); }

protected:
    std::optional<Direction> answer_;
};

// Throws std::runtime_error, naming the player, if it cannot be started or reached.
std::unique_ptr<Contestant> make_contestant(const PlayerSpec& spec, Faults& faults);

// Case and surrounding blanks do not matter.
std::optional<Direction> direction_named(std::string_view text);

}  // namespace snake
