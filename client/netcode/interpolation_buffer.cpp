#include "client/netcode/interpolation_buffer.hpp"

#include <utility>

namespace snake {
namespace {

std::optional<Cell> extrapolate_head(const Board& board, const Snake& snake, FineTicks own_time) {
    constexpr int most_steps = 10;
    std::optional<Cell> extrapolated_head;
    double due = snake.due_at.value;
    for (int steps = 0; snake.state == SnakeState::moving && due <= own_time.count() && steps < most_steps; ++steps) {
        const Cell onward = board.neighbour(extrapolated_head.value_or(snake.head), snake.heading);
        if (board.at(onward).solid()) break;
        extrapolated_head = onward;
        due += interval_of(snake);
    }
    return extrapolated_head;
}

// A pad's player must turn before their own clock takes the next step, which is their lead and this screen's delay
// before it could be seen here.
void allow_for_pads(const Client& client, Interpolator& interpolator) {
    interpolator.finish_on_time();
    if (!client.room()) return;
    for (const Member& member : client.room()->roster) {
        if (!member.pad_lead_ms || !member.seat || member.seat->value >= interpolator.world().seats.size()) continue;
        interpolator.finish_early(*member.seat,
                                  std::chrono::milliseconds{*member.pad_lead_ms} + (client.stats().round_trip / 2));
    }
}

}  // namespace

// The player's snake stays as last predicted until the interpolated world, which is behind, shows its end.
void InterpolationBuffer::draw_own(const Client& client, Slot slot, FineTicks elapsed, Frame& frame) {
    const World* confirmed = client.world();
    const std::optional<SeatId> seat = client.seat(slot);
    if (confirmed == nullptr || !seat) return;  // with no world it may be a seat of another
    if (slot == 0) frame.own = seat;
    if (slot > 0) frame.companions.push_back(*seat);

    const Prediction& prediction = client.prediction(slot);
    PredictionSmoother& own = own_[slot];
    const std::uint32_t interpolated_life = frame.world->seats[seat->value].life;
    if (prediction.snake() != nullptr && prediction.epoch().life == interpolated_life) {
        const Correction correction =
            own.follow(*confirmed, *frame.world, *seat, prediction, client.own_time(), elapsed);
        frame.snapped_back = frame.snapped_back || correction == Correction::suspension;
        frame.pulled_back = frame.pulled_back || correction == Correction::rival;
        std::ranges::copy(prediction.replay_path(confirmed->board, client.state() == ConnectionState::lost),
                          std::back_inserter(frame.replay_path));
    }
    const auto interpolated = std::ranges::find(frame.snakes, *seat, &DrawnSnake::seat);
    if (interpolated == frame.snakes.end() || !own.has_drawn(interpolated_life) || own.drawn().seat != seat) return;
    *interpolated = own.drawn();
    if (!client.paused())
        interpolated->lead = std::chrono::floor<Ticks>(client.own_time()) - (frame.world->tick - Tick{});
}

void InterpolationBuffer::on_keyframe(const World& world) {
    interpolator_.emplace(world);
    queue_.clear();
    clock_ = InterpolationClock{world.tick};
    for (PredictionSmoother& own : own_) own.forget_drawing();
}

void InterpolationBuffer::on_tick(const Delta& delta) { queue_.push_back(delta); }

const Frame& InterpolationBuffer::frame(const Client& client, Time now) {
    const Duration passed = now - std::exchange(drawn_at_, now).value_or(now);
    const FineTicks elapsed = client.paused() ? Duration{0} : passed;
    if (!interpolator_) return empty_;

    Interpolator& interpolator = *interpolator_;
    const Tick newest = interpolator.world().tick + Ticks{std::ssize(queue_)} + client.silence();
    const FineTicks shown = clock_.advance(elapsed, newest);
    for (; !queue_.empty() && next(interpolator.world().tick).value <= shown.count(); queue_.pop_front()) {
        interpolator.play(queue_.front());
    }
    if (client.role() == Role::big_screen) allow_for_pads(client, interpolator);
    Frame& frame = interpolator.frame(static_cast<float>(shown.count() - interpolator.world().tick.value), elapsed);
    if (client.prediction().snake() != nullptr && !client.paused() && client.state() == ConnectionState::connected) {
        for (DrawnSnake& drawn : frame.snakes) {
            drawn.extrapolated_head = extrapolate_head(interpolator.world().board,
                                                       *interpolator.world().snake_of(drawn.seat), client.own_time());
        }
    }
    frame.own.reset();
    frame.companions.clear();
    frame.replay_path.clear();
    frame.snapped_back = frame.pulled_back = false;
    for (Slot slot = 0; slot < max_screen_players; ++slot) draw_own(client, slot, elapsed, frame);
    for (DrawnSnake& drawn : frame.snakes) drawn.saves = client.saves_of(drawn.seat);
    return frame;
}

}  // namespace snake
