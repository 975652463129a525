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
    if (!client.room() || !client.room()->party) return;
    for (const Member& member : client.room()->party->members) {
        if (!member.pad_lead_ms || !member.seat || member.seat->value >= interpolator.world().seats.size()) continue;
        interpolator.finish_early(*member.seat,
                                  std::chrono::milliseconds{*member.pad_lead_ms} + (client.stats().round_trip / 2));
    }
}

}  // namespace

// The player's snake stays as last predicted until the interpolated world, which is behind, shows its end.
void InterpolationBuffer::draw_own(const Client& client, FineTicks elapsed, Frame& frame) {
    const World* confirmed = client.world();
    frame.own = confirmed != nullptr ? client.seat() : std::nullopt;  // else it may be a seat of another world
    frame.snapped_back = frame.pulled_back = false;
    frame.replay_path.clear();
    if (!frame.own) return;

    const std::uint32_t interpolated_life = frame.world->seats[frame.own->value].life;
    if (client.prediction().snake() != nullptr && client.prediction().epoch().life == interpolated_life) {
        const Correction correction =
            own_.follow(*confirmed, *frame.world, *frame.own, client.prediction(), client.own_time(), elapsed);
        frame.snapped_back = correction == Correction::suspension;
        frame.pulled_back = correction == Correction::rival;
        frame.replay_path = client.prediction().replay_path(confirmed->board, client.state() == ConnectionState::lost);
    }
    const auto interpolated = std::ranges::find(frame.snakes, *frame.own, &DrawnSnake::seat);
    if (interpolated == frame.snakes.end() || !own_.has_drawn(interpolated_life)) return;
    *interpolated = own_.drawn();
    if (!client.paused())
        interpolated->lead = std::chrono::floor<Ticks>(client.own_time()) - (frame.world->tick - Tick{});
}

void InterpolationBuffer::on_keyframe(const World& world) {
    interpolator_.emplace(world);
    queue_.clear();
    clock_ = InterpolationClock{world.tick};
    own_.forget_drawing();
}

void InterpolationBuffer::on_tick(const Delta& delta) { queue_.push_back(delta); }

const Frame& InterpolationBuffer::frame(const Client& client, Time now) {
    const Duration passed = now - std::exchange(drawn_at_, now).value_or(now);
    const FineTicks elapsed = client.paused() ? Duration{0} : passed;
    if (!interpolator_) return empty_;

    Interpolator& interpolator = *interpolator_;
    const FineTicks shown = clock_.advance(elapsed, interpolator.world().tick + Ticks{std::ssize(queue_)});
    for (; !queue_.empty() && next(interpolator.world().tick).value <= shown.count(); queue_.pop_front()) {
        interpolator.play(queue_.front());
    }
    if (client.is_big_screen()) allow_for_pads(client, interpolator);
    Frame& frame = interpolator.frame(static_cast<float>(shown.count() - interpolator.world().tick.value), elapsed);
    if (client.prediction().snake() != nullptr && !client.paused() && client.state() == ConnectionState::connected) {
        for (DrawnSnake& drawn : frame.snakes) {
            drawn.extrapolated_head = extrapolate_head(interpolator.world().board,
                                                       *interpolator.world().snake_of(drawn.seat), client.own_time());
        }
    }
    draw_own(client, elapsed, frame);
    return frame;
}

}  // namespace snake
