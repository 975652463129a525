#include "client/netcode/prediction.hpp"

#include "shared/game/danger.hpp"

namespace snake {
namespace {

// Enough for a program to answer the repeated step. A person has been watching the danger since it was drawn.
constexpr Ticks time_to_answer{1};

// In a last look, a player gets back the time for which lag hid the rival's approach, up to this. Any more would make
// lag an advantage.
constexpr Ticks most_time_to_dodge{3};

static_assert(Prediction::max_prediction_ticks <= effect_warning, "a rival's effect must be known before it acts");

}  // namespace

const Prediction::Pending* Prediction::pending_for(Step step) const {
    const auto found = std::ranges::find_if(pending_, [&](const Pending& one) { return one.turn.step == step; });
    return found != pending_.end() ? &*found : nullptr;
}

// No death is predicted: rivals are seen in the past, so only the server can tell.
void Prediction::take_step(Snake& snake, const Board& board) const {
    const Pending* pending = pending_for(next(snake.steps));
    if (pending != nullptr && is_turn(snake.heading, pending->turn.direction)) snake.heading = pending->turn.direction;
    const Cell cell = board.neighbour(snake.head, snake.heading);
    const Tile ahead = board.at(cell);
    const Pickup* pickup = pickup_at(pickups_, cell);
    if (pickup != nullptr && snake.due_at <= pickup->expires_at && traits_of(pickup->kind).hits == Hits::taker)
        add_effect(snake, pickup->kind, snake.due_at, traits_of(pickup->kind).duration);
    snake.length -= cells_leaving(snake, ahead.edible());
    if (ahead.thing == Thing::food) ++snake.target_length;
    if (ahead.edible()) snake.pace.tron = ahead.thing == Thing::bug;
    step_head(snake, board, snake.due_at);
}

void Prediction::reconcile(const World& world, SeatId seat) {
    const Snake* snake = world.round.phase == Phase::playing ? world.snake_of(seat) : nullptr;
    const InputEpoch epoch = snake != nullptr ? InputEpoch{world.seats[seat.value].life, snake->stops} : InputEpoch{};
    if (snake == nullptr || epoch.life != epoch_.life) {
        pending_.clear();
    } else {
        retire_turns(world.board, *snake);
    }
    footprints_.clear();
    pickups_ = world.pickups;
    confirmed_.reset();
    if (snake != nullptr) {
        seat_ = seat;
        confirmed_ = predicted_ = *snake;
        const bool ahead =
            epoch == epoch_ && settled_ > snake->steps && settled_ - snake->steps <= max_prediction_ticks.count();
        if (!ahead) settled_ = snake->steps;
    }
    if (epoch != epoch_) {
        still_ = true;
        look_ = {};
        delay_ = {};
        last_key_.reset();
        for (Pending& pending : pending_) pending.unsettled_again = pending.replayed = true;
    }
    epoch_ = epoch;
    apply_delay();

    // Replay the settled steps, so that a key pressed at any moment is judged against the right heading.
    while (confirmed_ && predicted_.steps < settled_) extend(world.board);
}

// Drops the turns whose steps are now confirmed, and counts them. To tell whether they were exact, it walks the old
// confirmed snake along them: if that ends where the new one is, the server made them on the same cells.
void Prediction::retire_turns(const Board& board, const Snake& now) {
    if (!confirmed_ || pending_.empty() || pending_.front().turn.step > now.steps) return;
    constexpr std::int64_t longest_walk = 4096;  // a snake that ran on without us for longer was not steered by us
    std::uint64_t exact = 0;
    Snake walker = *confirmed_;
    while (walker.steps < now.steps && walker.steps - confirmed_->steps < longest_walk) {
        const Pending* pending = pending_for(next(walker.steps));
        if (pending != nullptr && pending->shown_at.value_or(walker.head) == walker.head &&
            is_turn(walker.heading, pending->turn.direction)) {
            ++exact;
        }
        take_step(walker, board);
    }
    if (walker.head == now.head && walker.heading == now.heading) stats_->turns_exact += exact;
    std::erase_if(pending_, [&](const Pending& pending) {
        if (pending.turn.step > now.steps) return false;
        ++stats_->turns;
        if (pending.replayed) ++stats_->turns_replayed;
        return true;
    });
}

bool Prediction::step_due(const World& world, Tick own_tick) {
    if (!confirmed_) return false;

    // The drawn head stops at an obstacle. Steps settled beyond it would be steered blind.
    const bool blocked = clear_steps(world, world) < footprints_.size();
    if (blocked) {
        delay_ = {next(settled_), own_tick + Ticks{interval_of(predicted_) / 2}};
        apply_delay();
    }
    const Tick horizon = std::min(own_tick, world.tick + max_prediction_ticks);
    if (!blocked && is_due(predicted_, horizon) && std::ssize(footprints_) < max_prediction_ticks.count()) return true;
    still_ = predicted_.state != SnakeState::moving || is_due(predicted_, own_tick);
    return false;
}

void Prediction::settle_step(const Board& board) {
    // The server is waiting for a reopened step, and takes it as it arrives: a tick before the own clock says.
    // Otherwise the head would jump ahead when the step is confirmed, and the key for the next turn would be late.
    if (looking() && delay_.step == look_.step) predicted_.due_at = delay_.until = delay_.until - Ticks{1};
    settled_ = next(settled_);
    still_ = false;
    for (Pending& pending : pending_) {
        if (pending.turn.step == settled_ && !pending.shown_at) pending.shown_at = predicted_.head;
        pending.pressed_still = false;
    }
    extend(board);
}

bool Prediction::answer_last_look(const World& world, const LastLook& look, Tick own_tick) {
    look_ = look;
    const Pending* turn = pending_for(look_.step);
    if (!danger_since(world, seat_, turn != nullptr ? turn->turn.direction : confirmed_->heading)) return false;

    std::erase_if(pending_, [&](const Pending& pending) { return pending.turn.step > look_.step; });
    for (Pending& pending : pending_) pending.unsettled_again = true;
    settled_ = confirmed_->steps;
    predicted_ = *confirmed_;
    footprints_.clear();
    delay_ = {look_.step, own_tick + time_to_answer};
    apply_delay();

    // Only modes with respawns give time to dodge. In the others, lagging players win their share without it.
    const Ticks hidden = traits_of(world.setup.mode).drop_in ? own_tick - world.tick : Ticks{0};
    dodge_until_ = own_tick + std::min(hidden, most_time_to_dodge);

    // A key pressed since that step was settled was the player's reaction, which lag made too late for it.
    if (last_key_ && last_key_->step >= look_.step) press(last_key_->direction);
    return true;
}

bool Prediction::wait_for_dodge(const World& world, Tick own_tick) {
    if (!looking() || own_tick >= dodge_until_ || !danger_since(world, seat_, next_heading())) return false;
    delay_ = {look_.step, next(own_tick)};
    apply_delay();
    return true;
}

void Prediction::apply_delay() {
    if (delay_.step == next(predicted_.steps)) predicted_.due_at = std::max(predicted_.due_at, delay_.until);
}

std::optional<Tick> Prediction::look() const {
    return confirmed_ && look_.step > confirmed_->steps ? std::optional{look_.tick} : std::nullopt;
}

std::size_t Prediction::clear_steps(const World& confirmed, const World& shown) const {
    const Tick seen = shown.tick == confirmed.tick ? shown.tick + silence_ : shown.tick;
    for (std::size_t index = 0; index < footprints_.size(); ++index) {
        const Cell cell = footprints_[index].cell;
        if (confirmed.board.at(cell).ground == Ground::wall ||
            runs_into_itself(confirmed.board, footprints().first(index), footprints_[index]) ||
            rival_stays_in(shown, seat_, cell, seen + local_view_delay)) {
            return index;
        }
    }
    return footprints_.size();
}

bool Prediction::runs_into_itself(const Board& board, std::span<const Footprint> earlier, Footprint next) const {
    const auto [cell, length] = next;
    const std::size_t footprint = earlier.size();
    for (std::size_t behind = 1; behind < length && behind <= footprint; ++behind) {
        if (earlier[footprint - behind].cell == cell) return true;
    }
    if (board.at(cell).thing != Thing::snake || board.at(cell).owner != seat_.value) return false;
    const auto cells_left = static_cast<std::uint32_t>(confirmed_->length + footprint + 1 - length);
    bool vacated = false;
    walk_from_tail(board, *confirmed_, std::min(cells_left, confirmed_->length),
                   [&](Cell tail) { vacated = vacated || tail == cell; });
    return !vacated;
}

std::optional<Direction> Prediction::way_out(const World& world) const {
    constexpr int far_enough = 12;
    const Board& board = world.board;
    const auto free_cells = [&](Direction way) {
        int count = 0;
        for (Cell cell = board.neighbour(predicted_.head, way); count < far_enough;
             cell = board.neighbour(cell, way), ++count) {
            const std::uint32_t length = predicted_.length + 1 - cells_leaving(predicted_, board.at(cell).edible());
            if (board.at(cell).ground == Ground::wall || runs_into_itself(board, footprints_, {cell, length}) ||
                rival_stays_in(world, seat_, cell, predicted_.due_at))
                break;
        }
        return count;
    };
    const bool contested = footprints_.empty() && head_in_the_way(world, seat_, next_heading()) != nullptr;
    if (!contested && free_cells(next_heading()) > 0) return std::nullopt;
    const auto worth = [&](Direction way) { return way == next_heading() ? 0 : free_cells(way); };
    const Direction heading = predicted_.heading;
    const Direction best = std::ranges::max({heading, clockwise(heading), anticlockwise(heading)}, {}, worth);
    return worth(best) > 0 ? std::optional{best} : std::nullopt;
}

void Prediction::extend(const Board& board) {
    take_step(predicted_, board);
    footprints_.push_back({predicted_.head, predicted_.length});
    apply_delay();
}

bool Prediction::press(Direction direction) {
    if (!confirmed_) return false;
    last_key_ = {settled_, direction};
    const auto unsettled = [&](const Pending& pending) { return pending.turn.step > settled_; };
    const auto kept_end = std::ranges::find_if(
        pending_, [&](const Pending& one) { return unsettled(one) && (one.pressed_still || one.unsettled_again); });
    const auto waiting = static_cast<std::size_t>(std::count_if(pending_.begin(), kept_end, unsettled));
    const StepTurn last = waiting > 0 ? std::prev(kept_end)->turn : StepTurn{settled_, predicted_.heading};
    if (direction == opposite(last.direction) || waiting >= most_waiting_keys) return false;

    // Pressing the way the snake already goes is how a player takes back what can still be replaced.
    const bool replaced = kept_end != pending_.end();
    pending_.erase(kept_end, pending_.end());
    if (direction == last.direction || pending_.size() >= max_turns_in_flight) return replaced;
    pending_.push_back({.turn = {next(last.step), direction}, .pressed_still = still_});
    return true;
}

void Prediction::steer(Direction direction) {
    std::erase_if(pending_, [&](const Pending& pending) { return pending.turn.step > settled_; });
    press(direction);
    last_key_.reset();
}

void Prediction::note_resume() {
    for (Pending& pending : pending_) pending.replayed = true;
}

void Prediction::describe(TurnInput& turn_input) const {
    turn_input.epoch = epoch_;
    turn_input.settled = settled_;
    turn_input.look = look();
    turn_input.turns.clear();
    for (const Pending& pending : pending_) turn_input.turns.push_back(pending.turn);
}

Direction Prediction::next_heading() const {
    const Pending* pending = pending_for(next(predicted_.steps));
    return pending != nullptr ? pending->turn.direction : predicted_.heading;
}

std::vector<Cell> Prediction::replay_path(const Board& board, bool outage) const {
    std::vector<Cell> path;
    const bool replaying = epoch_.stops > 0 && !pending_.empty() && (still_ || pending_.back().unsettled_again);
    if (!confirmed_ || !(outage || replaying)) return path;
    const Step last = pending_.empty() ? settled_ : std::max(settled_, pending_.back().turn.step);
    for (Snake walker = outage ? *confirmed_ : predicted_; walker.steps <= last && path.size() < max_side;) {
        take_step(walker, board);
        path.push_back(walker.head);
    }
    return path;
}

}  // namespace snake
