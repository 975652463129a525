// One room's game: its world, who sits in each seat, and the tick that turns their input into a delta.
// It knows nothing of connections. room_game.cpp has the tick, and room_seats.cpp the seating.
#pragma once

#include "server/core/delta_sender.hpp"
#include "server/core/input_buffer.hpp"
#include "server/core/match.hpp"
#include "server/core/report.hpp"
#include "server/core/services.hpp"
#include "shared/game/rules.hpp"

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
    enum class Outcome : std::uint8_t {
        usual,
        round_ended,
        new_world,  // the tick has no delta, so every client needs a keyframe
    };

    RoomGame(std::string room, const RoomSettings& settings);

    [[nodiscard]] int people() const { return people_; }
    [[nodiscard]] int free_seats() const { return world_.setup.seats - people_; }
    [[nodiscard]] int bots() const { return bots_; }

    // Needs a free seat. A bot gives way if it must. These changes reach the world with the next tick.
    SeatId seat_person(const std::string& name, const PublicKey& identity);
    void unseat(SeatId id);
    void set_away(SeatId id, bool away) { occupants_[id.value].away = away; }
    void set_team(SeatId id, std::uint8_t team);
    void wake(SeatId id) { occupants_[id.value].wakes = true; }
    InputBuffer& input_buffer(SeatId id) { return occupants_[id.value].input_buffer; }

    [[nodiscard]] std::optional<LastLook> open_look(SeatId id) const;

    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused);

    // Each of these three has the next tick replace the world with an empty one at round 0, keeping the seats.
    // After `wait` it stays so, and after `start` round 1 begins. `change` waits too, and keeps the number of seats.
    void wait();
    void start();
    void change(const RoomSettings& settings);
    [[nodiscard]] bool waiting() const { return waiting_; }
    [[nodiscard]] bool between_rounds() const { return waiting_ || round_begins_next(world_); }

    // Does nothing while paused.
    Outcome tick(TickContext& context);

    [[nodiscard]] const RoomSettings& settings() const { return settings_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const DeltaHistory& history() const { return history_; }
    [[nodiscard]] Match& match() { return match_; }
    [[nodiscard]] const Match& match() const { return match_; }

    // While a round's results are on show.
    [[nodiscard]] const std::optional<RoundResult>& result() const { return result_; }

private:
    enum class Kind : std::uint8_t { nobody, bot, person };
    using TeamSizes = std::array<int, max_teams>;

    struct Occupant {
        Kind kind = Kind::nobody;
        bool arriving = false;  // the world does not show it yet
        bool away = false;
        bool wakes = false;
        std::uint8_t team = 0;
        PublicKey identity{};
        InputBuffer input_buffer{};
    };

    SeatId occupy(Kind kind, const std::string& name, SeatId id);
    [[nodiscard]] std::optional<SeatId> free_seat() const;
    [[nodiscard]] SeatId least_missed_bot() const;
    [[nodiscard]] int bots_wanted() const;
    void balance_bots();
    [[nodiscard]] TeamSizes team_sizes(bool with_bots) const;
    [[nodiscard]] std::uint8_t smallest_team(const TeamSizes& sizes) const;
    void deal_into_teams(bool people_too);
    void hold_back_winners_seat(std::optional<SeatId> winner);

    void replace_world();
    void begin_round(Services& services);
    [[nodiscard]] bool only_bots_are_left() const;
    void command_seat(SeatId id, TickContext& context);
    void command_person(SeatId id, const Snake& snake, TickContext& context);
    void command_due_bots(Bot& bot);
    void report_tick(const Delta& delta);
    void end_round();

    std::string room_;
    RoomSettings settings_;
    HouseRules house_;
    World world_;
    DeltaHistory history_;
    Rng seeds_;
    Rng rules_rng_{0};
    Rng bot_rng_;  // apart from the rules' generator, since a replay holds the bots' turns and not their thinking
    std::vector<Occupant> occupants_;
    std::vector<SeatId> due_bots_;
    std::vector<Command> commands_;
    std::vector<Command> held_back_;  // the Leave of a winner on show, and any Join to that seat
    std::unique_ptr<RoundObserver> observer_;
    KillCount kills_;
    Match match_;
    std::optional<RoundResult> result_;
    Tick person_alive_at_;
    int people_ = 0;
    int bots_ = 0;
    bool paused_ = false;
    bool returning_ = false;  // from a pause
    bool waiting_ = false;
    bool replacing_ = false;
};

}  // namespace snake
