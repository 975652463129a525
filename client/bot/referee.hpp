// Plays a match's games one after another by the real rules, with its own copy of each player.
#pragma once

#include "client/bot/contestant.hpp"
#include "client/bot/match.hpp"
#include "shared/base/bytes.hpp"
#include "shared/game/rules.hpp"

namespace snake {

struct PlayedGame {
    RoundResult result;  // its seats are the players in their order
    std::optional<SeatId> winner;
    Ticks length{};
    Bytes replay;  // if the options ask for them
};

class Referee {
public:
    // The contestants are in the order of `options.players`. A game is given up once `stopped` returns true.
    Referee(const MatchOptions& options, std::vector<std::unique_ptr<Contestant>> contestants,
            std::function<bool()> stopped);

    // Games count from 0. With deterministic players, the number and the match's seed decide all of one.
    std::optional<PlayedGame> play(int game);

private:
    [[nodiscard]] World world_for(int game) const;
    void gather_commands(const World& world, std::span<const Event> events);
    void ask(const World& world, SeatId id);
    void await_contestants();

    const MatchOptions* options_;
    std::vector<std::unique_ptr<Contestant>> contestants_;
    std::function<bool()> stopped_;
    Rules rules_{newest_rules};
    HouseRules house_;
    std::vector<Command> commands_;
    std::vector<SeatId> busy_;  // whose contestants have something outstanding
    std::vector<bool> begun_;   // by seat: it has been told of this game
    std::uint64_t opening_seed_ = 0;
    std::uint64_t game_seed_ = 0;
};

}  // namespace snake
