// The player's own snake, run ahead of the confirmed world, and the turns that the server has not made yet.
// A turn belongs to a step. Once the prediction has taken that step it is settled, and only a last look reopens it.
#pragma once

#include "client/netcode/options.hpp"

namespace snake {

class Prediction {
public:
    static constexpr Ticks max_prediction_ticks{30};  // past the confirmed tick
    static constexpr std::size_t most_waiting_keys = 3;

    struct Footprint {
        Cell cell;             // entered by a predicted step
        std::uint32_t length;  // of the snake after it
    };

    explicit Prediction(NetworkStats& stats) : stats_{&stats} {}

    // Server reconciliation: starts again from the confirmed snake, and replays the settled steps that it has yet to
    // take. Call it after each change of the confirmed world.
    void reconcile(const World& world, SeatId seat);

    // True if the next step is due by `own_tick`, and nothing holds the prediction back.
    bool step_due(const World& world, Tick own_tick);

    // Takes that step, whose direction is then final.
    void settle_step(const Board& board);

    // Answers a last look at the next unconfirmed step. If that step is still dangerous it becomes unsettled, those
    // after it are dropped, and this returns true.
    bool answer_last_look(const World& world, const LastLook& look, Tick own_tick);

    // Call it when a step is due. True if that is a reopened one, which is put off by a tick as it is still dangerous.
    bool wait_for_dodge(const World& world, Tick own_tick);

    // Call it when a step is due. If that step would kill the snake, this is the direction with the longest free run,
    // if any is free.
    [[nodiscard]] std::optional<Direction> way_out(const World& world) const;

    // Queues a turn for the first step that is neither settled nor has one. False if the key changes nothing.
    bool press(Direction direction);

    // Unlike a key it never queues, and is not taken as a late reaction in a last look.
    void steer(Direction direction);

    // See Client::silence.
    void note_silence(Ticks silence) { silence_ = silence; }

    // The turns now pending will have crossed a resume.
    void note_resume();

    // Fills in this snake's part of the next Input.
    void describe(TurnInput& turn_input) const;

    // The tick of the latest last look, until its step is confirmed.
    [[nodiscard]] std::optional<Tick> look() const;
    [[nodiscard]] bool looking() const { return look_.step > settled_; }

    // How many footprints come before the first that runs into a wall, this snake, or a rival as `shown` has them.
    [[nodiscard]] std::size_t clear_steps(const World& confirmed, const World& shown) const;

    // Null while the player has no snake in play.
    [[nodiscard]] const Snake* snake() const { return confirmed_ ? &predicted_ : nullptr; }
    [[nodiscard]] InputEpoch epoch() const { return epoch_; }
    [[nodiscard]] std::span<const Footprint> footprints() const { return footprints_; }

    [[nodiscard]] bool has_waiting_turn() const { return !pending_.empty() && pending_.back().turn.step > settled_; }

    // The direction once all waiting turns are made.
    [[nodiscard]] Direction last_heading() const {
        return has_waiting_turn() ? pending_.back().turn.direction : predicted_.heading;
    }

    // The direction of the next step.
    [[nodiscard]] Direction next_heading() const;

    // The cells that were steered and are still to be followed: after a suspension, or at any time during an outage.
    [[nodiscard]] std::vector<Cell> replay_path(const Board& board, bool outage = false) const;

private:
    struct Pending {
        StepTurn turn;
        std::optional<Cell> shown_at{};  // where the prediction first made it
        bool pressed_still = false;      // while the snake stood still, so a later key replaces it
        bool unsettled_again = false;    // by a suspension or a last look, so a later key replaces it too
        bool replayed = false;           // it has crossed a suspension or a resume
    };

    // A step that the player must be given time for, however overdue it is.
    struct Delay {
        Step step;
        Tick until;
    };

    [[nodiscard]] bool runs_into_itself(const Board& board, std::span<const Footprint> earlier, Footprint next) const;
    void apply_delay();
    void retire_turns(const Board& board, const Snake& now);
    void extend(const Board& board);
    void take_step(Snake& snake, const Board& board) const;
    [[nodiscard]] const Pending* pending_for(Step step) const;

    NetworkStats* stats_;
    SeatId seat_;
    InputEpoch epoch_;
    std::optional<Snake> confirmed_;
    Snake predicted_;
    Step settled_;  // the newest step whose direction is final
    LastLook look_{};
    Tick dodge_until_;  // in that look
    Delay delay_;
    Ticks silence_{};
    std::optional<StepTurn> last_key_;  // with the newest step that was settled when it was pressed
    bool still_ = true;                 // the predicted snake is not moving, or is held back
    std::vector<Pending> pending_;      // in step order
    std::vector<Footprint> footprints_;
    std::vector<Pickup> pickups_;  // of the confirmed world
};

}  // namespace snake
