// The player's own snake, run ahead of the confirmed world, and the turns that the server has not made yet.
// A turn belongs to a step. Once the prediction has taken that step it is settled, and no key changes it.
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

    // Call it after each change of the confirmed world.
    void reconcile(const World& world, std::optional<SeatId> seat);

    // Takes and settles the next step, if it is due by `own_tick` and within reach.
    bool settle_next(const World& world, Tick own_tick);

    bool press(Direction direction);

    // The turns now pending will have crossed a resume.
    void note_resume();

    void describe(TurnInput& turn_input) const;

    // Null while the player has no snake in play.
    [[nodiscard]] const Snake* snake() const { return confirmed_ ? &predicted_ : nullptr; }
    [[nodiscard]] InputEpoch epoch() const { return epoch_; }
    [[nodiscard]] std::span<const Footprint> footprints() const { return footprints_; }

    [[nodiscard]] bool has_waiting_turn() const { return !pending_.empty() && pending_.back().turn.step > settled_; }

    // The direction of the next step.
    [[nodiscard]] Direction next_heading() const;

    // The cells ahead that were steered before a suspension and are still to be followed.
    [[nodiscard]] std::vector<Cell> replay_path(const Board& board) const;

private:
    struct Pending {
        StepTurn turn;
        std::optional<Cell> shown_at{};  // where the prediction first made it
        bool pressed_still = false;      // where the snake still stands
        bool unsettled_again = false;    // by a suspension
        bool replayed = false;           // it has crossed a suspension or a resume
    };

    void count_turns_taken(const Board& board, const Snake& now);
    void extend(const Board& board);
    void take_step(Snake& snake, const Board& board) const;
    [[nodiscard]] const Pending* pending_for(Step step) const;

    NetworkStats* stats_;
    InputEpoch epoch_;
    std::optional<Snake> confirmed_;
    Snake predicted_;
    Step settled_;
    bool still_ = true;
    std::vector<Pending> pending_;  // in step order
    std::vector<Footprint> footprints_;
};

}  // namespace snake
