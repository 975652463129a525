// One room's game: its world, and the tick that turns its players' input into a delta. It knows nothing of connections.
#pragma once

#include "server/core/delta_sender.hpp"
#include "server/core/feats.hpp"
#include "server/core/match.hpp"
#include "server/core/report.hpp"
#include "server/core/seating.hpp"
#include "server/core/services.hpp"

namespace snake {

// What all the rooms of a server share, scratch memory included.
struct TickContext {
    Services* services;
    const LagSettings* lag;
    Counters* counters;
    Rules rules{newest_rules};
    Bot bot{};
};

class RoomGame {
public:
    // What a new world goes on to.
    enum class Sequel : std::uint8_t {
        nothing,  // it stays at round 0
        first_round,
        next_round,      // the round's number and the idle lives carry over
        replayed_round,  // the one after those that the match has counted
    };

    // `room` is the name that its records bear.
    RoomGame(std::string room, const RoomSettings& settings);
    RoomGame(const RoomGame&) = delete;
    RoomGame& operator=(const RoomGame&) = delete;

    // True if it ended a round. Does nothing while paused. `shared_screen` is whether any people steer by one picture.
    bool tick(TickContext& context, bool shared_screen = false);

    // In place of a tick: an empty world with the same seats. There is no delta, so every client needs a keyframe.
    // The settings are as played.
    void replace_world(RoomSettings settings, Sequel sequel, std::uint32_t start_shift = 0);

    // Deals everyone anew if either is new. The world must be replaced before the next tick.
    void set_teams(std::uint8_t teams, bool together);

    // Gives their seat up. In a cup's round that places them last.
    void unseat(const Player& player);

    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused);

    [[nodiscard]] std::optional<LastLook> open_look(SeatId id) const;

    // Each seat's saves. None in a room that does not allow guards. Outside a party's match only a full guard has any.
    [[nodiscard]] Guards guards() const;

    [[nodiscard]] const RoomSettings& settings() const { return settings_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const DeltaHistory& history() const { return history_; }
    [[nodiscard]] Roster& roster() { return roster_; }
    [[nodiscard]] const Roster& roster() const { return roster_; }
    [[nodiscard]] Seating& seating() { return seating_; }
    [[nodiscard]] const Seating& seating() const { return seating_; }
    [[nodiscard]] Match& match() { return match_; }
    [[nodiscard]] const Match& match() const { return match_; }

    // While a round's results are on show.
    [[nodiscard]] const std::optional<RoundResult>& result() const { return result_; }

private:
    void begin_round(Services& services);
    [[nodiscard]] bool bots_keep_people_waiting() const;
    void steer(SeatId id, TickContext& context);
    void steer_person(SeatId id, const Snake& snake, TickContext& context);
    void steer_due_bots(Bot& bot);
    void introduce(SeatId id);
    void report_tick(const Delta& delta);
    void place_leavers(RoundResult& result) const;
    void end_round();

    std::string room_;
    RoomSettings settings_;
    HouseRules house_;
    World world_;
    Roster roster_{settings_.for_party};
    Seating seating_{world_, settings_, roster_};
    DeltaHistory history_;
    std::optional<Rng> seeds_;  // only if the host has fixed the seed, since each of its numbers reveals the next
    Rng rules_rng_{0};
    Rng bot_rng_;  // apart from the rules' generator, since a replay holds the bots' turns and not their thinking
    std::vector<SeatId> due_bots_;
    std::vector<Command> commands_;
    std::unique_ptr<RoundObserver> observer_;
    FeatCount feats_;
    Match match_{roster_};
    std::vector<Placing> leavers_;  // of a cup's round
    std::optional<RoundResult> result_;
    Tick person_alive_at_;
    bool paused_ = false;
    bool returning_ = false;  // from a pause
};

}  // namespace snake
