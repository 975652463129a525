#include "client/netcode/interpolation_buffer.hpp"

#include <deque>
#include <utility>

#include "client/netcode/interpolator.hpp"
#include "client/netcode/prediction_smoother.hpp"

namespace snake {
namespace {

// The clock by which rivals are shown. It stops when it runs out of ticks, which lengthens its delay by just what the
// link needed, and it slowly wins back any delay that went unused for a while.
class InterpolationClock {
public:
    explicit InterpolationClock(Tick start = {}) : time_{start.value} {}

    // A world at tick N can be drawn up to N + 1, since a snake slides into the cell that it has already taken.
    FineTicks advance(FineTicks elapsed, Tick newest) {
        const FineTicks limit{newest.value + 0.999};
        const FineTicks gain = limit - time_ > far_behind ? elapsed : std::min(spare_, elapsed / 20);
        spare_ = std::max(FineTicks{0}, spare_ - gain);
        time_ = std::clamp(time_ + elapsed + gain, limit - hopeless, limit);

        least_slack_ = std::min(least_slack_ - gain, limit - time_);
        watched_ += elapsed;
        if (watched_ >= window) {
            spare_ = std::max(FineTicks{0}, std::exchange(least_slack_, hopeless) - reserve);
            watched_ = {};
        }
        return time_;
    }

private:
    static constexpr FineTicks window{60};
    static constexpr FineTicks reserve{0.4};
    static constexpr FineTicks far_behind{8};
    static constexpr FineTicks hopeless{45};

    FineTicks time_;
    FineTicks spare_{};
    FineTicks least_slack_ = hopeless;
    FineTicks watched_{};
};

std::optional<Cell> extrapolate_head(const Board& board, const Snake& snake, FineTicks own_time) {
    constexpr int most_steps = 10;
    std::optional<Cell> extrapolated_head;
    double due = snake.due_at.value;
    for (int steps = 0; snake.state == SnakeState::moving && due <= own_time.count() && steps < most_steps; ++steps) {
        const Cell onward = board.neighbour(extrapolated_head.value_or(snake.head), snake.heading);
        if (board.at(onward).solid()) break;
        extrapolated_head = onward;
        due += snake.pace.interval;
    }
    return extrapolated_head;
}

}  // namespace

struct InterpolationBuffer::State {
    // The player's snake stays as last predicted until the stage, which is behind, shows its end.
    void draw_own(const Client& client, FineTicks elapsed, Frame& frame) {
        const World* confirmed = client.world();
        frame.own = confirmed != nullptr ? client.seat() : std::nullopt;  // else it may be a seat of another world
        frame.snapped_back = false;
        frame.replay_path.clear();
        if (!frame.own) return;

        const std::uint32_t interpolated_life = frame.world->seats[frame.own->value].life;
        if (client.prediction().snake() != nullptr && client.prediction().epoch().life == interpolated_life) {
            frame.snapped_back = own.follow(*confirmed, *frame.own, client.prediction(), client.own_time(), elapsed) &&
                                 client.prediction().snake()->state == SnakeState::suspended;
            frame.replay_path = client.prediction().replay_path(confirmed->board);
        }
        const auto interpolated = std::ranges::find(frame.snakes, *frame.own, &DrawnSnake::seat);
        if (interpolated != frame.snakes.end() && interpolated_life == own.life()) *interpolated = own.drawn();
    }

    std::optional<Interpolator> interpolator;
    std::deque<Delta> queue;
    InterpolationClock clock;
    PredictionSmoother own;
    std::optional<Time> drawn_at;
    Frame empty;
};

InterpolationBuffer::InterpolationBuffer() : state_{std::make_unique<State>()} {}
InterpolationBuffer::~InterpolationBuffer() = default;

void InterpolationBuffer::on_keyframe(const World& world) {
    state_->interpolator.emplace(world);
    state_->queue.clear();
    state_->clock = InterpolationClock{world.tick};
    state_->own = {};
}

void InterpolationBuffer::on_tick(const Delta& delta) { state_->queue.push_back(delta); }

const Frame& InterpolationBuffer::frame(const Client& client, Time now) {
    State& state = *state_;
    const Duration passed = now - std::exchange(state.drawn_at, now).value_or(now);
    const FineTicks elapsed = client.paused() ? Duration{0} : passed;
    if (!state.interpolator) return state.empty;

    Interpolator& interpolator = *state.interpolator;
    const FineTicks shown = state.clock.advance(elapsed, interpolator.world().tick + Ticks{std::ssize(state.queue)});
    for (; !state.queue.empty() && next(interpolator.world().tick).value <= shown.count(); state.queue.pop_front()) {
        interpolator.play(state.queue.front());
    }
    Frame& frame = interpolator.frame(static_cast<float>(shown.count() - interpolator.world().tick.value));
    if (client.prediction().snake() != nullptr && !client.paused() && client.state() == ConnectionState::connected) {
        for (DrawnSnake& drawn : frame.snakes) {
            drawn.extrapolated_head = extrapolate_head(interpolator.world().board,
                                                       *interpolator.world().snake_of(drawn.seat), client.own_time());
        }
    }
    state.draw_own(client, elapsed, frame);
    return frame;
}

}  // namespace snake
