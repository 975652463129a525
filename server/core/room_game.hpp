// One room's game: its world, who sits in each seat, and the tick that turns their input into a delta.
// It knows nothing of connections.
#pragma once

#include "server/core/delta_sender.hpp"
#include "server/core/input_buffer.hpp"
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
    RoomGame(std::string room, const RoomSettings& settings);

    [[nodiscard]] bool has_seat() const { return people_ < world_.setup.seats; }
    [[nodiscard]] int bots() const { return bots_; }

    // Needs `has_seat`. A bot gives way if it must. These changes reach the world with the next tick.
    SeatId seat_person(const std::string& name, const PublicKey& identity);
    void unseat(SeatId id);
    void set_away(SeatId id, bool away) { occupants_[id.value].away = away; }
    void wake(SeatId id) { occupants_[id.value].wakes = true; }
    InputBuffer& input_buffer(SeatId id) { return occupants_[id.value].input_buffer; }

    [[nodiscard]] std::optional<LastLook> open_look(SeatId id) const;

    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused);

    // Does nothing while paused.
    void tick(TickContext& context);

    [[nodiscard]] const RoomSettings& settings() const { return settings_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const DeltaHistory& history() const { return history_; }

private:
    enum class Kind : std::uint8_t { nobody, bot, person };

    struct Occupant {
        Kind kind = Kind::nobody;
        bool arriving = false;  // the world does not show it yet
        bool away = false;
        bool wakes = false;
        PublicKey identity{};
        InputBuffer input_buffer{};
    };

    SeatId occupy(Kind kind, const std::string& name, SeatId id);
    [[nodiscard]] std::optional<SeatId> free_seat() const;
    [[nodiscard]] SeatId least_missed_bot() const;
    void balance_bots();
    void begin_round(Services& services);
    void command_seat(SeatId id, TickContext& context);
    void command_person(SeatId id, const Snake& snake, TickContext& context);
    void hold_back_winners_seat(std::optional<SeatId> winner);
    void command_due_bots(Bot& bot);
    void report_tick(const Delta& delta);

    std::string room_;
    RoomSettings settings_;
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
    int people_ = 0;
    int bots_ = 0;
    bool paused_ = false;
    bool returning_ = false;  // from a pause
};

}  // namespace snake
