#include "tests/sim/pad_trial.hpp"

#include <cmath>

namespace snake {
namespace {

// A value of the pad's snake in each frame of one life. It never falls.
struct Trace {
    struct Sample {
        Time at;
        double value;
    };

    // As of the last frame by then.
    [[nodiscard]] double at(Time time) const {
        return (std::ranges::upper_bound(samples, time, {}, &Sample::at) - 1)->value;
    }

    // The eye fills in between two frames. None if the value is not within the trace.
    [[nodiscard]] std::optional<Time> reaching(double value) const {
        const auto after = std::ranges::lower_bound(samples, value, {}, &Sample::value);
        if (after == samples.begin() || after == samples.end()) return std::nullopt;
        const Sample& before = *(after - 1);
        const double share = (value - before.value) / (after->value - before.value);
        return before.at + std::chrono::round<Duration>((after->at - before.at) * share);
    }

    std::vector<Sample> samples;
};

double head_in_steps(const Frame& frame, SeatId seat, const Snake& snake) {
    const DrawnSnake& drawn = *std::ranges::find(frame.snakes, seat, &DrawnSnake::seat);
    return snake.steps.value - (drawn.path[0] == snake.head ? 1.0 : 2.0) + drawn.head_fill;
}

// Where a person at the big screen takes their head to be. They believe the picture while the head glides, and keep its
// rhythm while it waits in a cell or hurries after that. They also know which key they have pressed.
class Rhythm {
public:
    void pressed(Direction key) { key_ = key; }
    [[nodiscard]] double head() const { return head_; }

    Frame picture_of(Frame frame, SeatId seat, Time now) {
        const Snake& snake = *frame.world->snake_of(seat);
        const double drawn = head_in_steps(frame, seat, snake);
        const double usual = FineTicks{now - std::exchange(seen_at_, now)}.count() / interval_of(snake);
        const bool glides = std::abs(drawn - std::exchange(drawn_, drawn) - usual) < usual / 10;
        const double steps = snake.steps.value;
        const bool was_past = head_ > steps;
        head_ = glides || snake.state != SnakeState::moving ? drawn : std::clamp(head_ + usual, drawn, steps + 1);
        if (key_ && !is_turn(snake.heading, *key_)) key_.reset();
        if (!was_past) onward_ = key_.value_or(snake.heading);

        frame.own = seat;
        DrawnSnake& own = *std::ranges::find(frame.snakes, seat, &DrawnSnake::seat);
        if (own.path[0] != snake.head) own.path.insert(own.path.begin(), snake.head);
        if (head_ > steps) own.path.insert(own.path.begin(), frame.world->board.neighbour(snake.head, onward_));
        own.head_fill = static_cast<float>(head_ - steps + (head_ > steps ? 0 : 1));
        own.eyes = key_.value_or(snake.heading);
        return frame;
    }

private:
    Time seen_at_;
    double drawn_ = 0;
    double head_ = 0;
    std::optional<Direction> key_;
    Direction onward_ = Direction::up;
};

// Heads are in steps, with the fraction.
struct PadLife {
    Rhythm rhythm;
    Trace felt_head;
    Trace big_head;
    Trace own_head;
    Trace settled;
    std::vector<Time> presses;

    // Of a press that comes `delay` after the head was seen at that place.
    void compare(Time pressed_at, double place, Duration delay, Agreement& agreement) const {
        const std::optional<Time> seen_at = own_head.reaching(place);
        if (!seen_at || std::max(pressed_at, *seen_at + delay) > settled.samples.back().at) return;
        if (pressed_at < settled.samples.front().at) return;
        ++agreement.presses;
        if (settled.at(pressed_at) == settled.at(*seen_at + delay)) ++agreement.same_cell;
    }

    void add_to(PadOutcome& outcome) const {
        constexpr double spacing = 0.382;  // of the points, which so fall evenly over a cell
        constexpr Duration delay = SimulatedPerson::reaction_time;
        for (const Time pressed_at : presses) {
            if (pressed_at - delay >= big_head.samples.front().at)
                compare(pressed_at, felt_head.at(pressed_at - delay), delay, outcome.person);
        }
        for (int point = 3; const std::optional<Time> time = big_head.reaching(point * spacing); ++point)
            compare(*time, point * spacing, {}, outcome.timed);
    }
};

SimPlayer& join_at_screen(Simulation& sim, const PadTrial& trial, JoinPlan join, const ScreenPlan& screen) {
    SimPlayer& player = sim.add({.conditions = trial.conditions,
                                 .join = std::move(join),
                                 .strength = std::nullopt,
                                 .drawn = true,
                                 .witnessed = false,
                                 .screen = screen});
    sim.run_until([&] { return player.client->world() != nullptr; });
    return player;
}

bool draws_unconfirmed(const Frame& frame) {
    return std::ranges::any_of(frame.snakes, [&](const DrawnSnake& snake) {
        const Tile tile = frame.world->board.at(snake.path.front());
        return tile.thing != Thing::snake || tile.owner != snake.seat.value || snake.head_fill > 1;
    });
}

}  // namespace

void run_pad_trial(const PadTrial& trial, PadOutcome& outcome) {
    Simulation sim{trial.seed};
    const PartyOptions options{.mode = trial.mode, .speed = trial.speed, .wins = 0, .gentle_bots = true};
    SimPlayer& screen =
        join_at_screen(sim, trial, {.name = "screen", .spectate = true}, {.new_party = options, .big_screen = true});
    SimPlayer& pad = join_at_screen(sim, trial, {.name = "pad", .room = screen.client->welcome()->room}, {});
    pad.client->steer_by_big_screen(trial.reports_lead);
    sim.run_for(std::chrono::seconds{10});  // in the lobby, as people are
    pad.client->command({PartyCommand::Action::start});

    SimulatedPerson person{Strength::normal, trial.seed};
    PadLife life;
    std::array<std::uint64_t, 2> frames{};
    const auto watch = [&] {
        if (pad.frame == nullptr || screen.frame == nullptr || screen.frame->world == nullptr) return;
        const SeatId seat = *pad.client->seat();
        const Snake* shown = screen.frame->world->snake_of(seat);
        const Snake* predicted = pad.client->prediction().snake();
        if (is_resting(*pad.client)) pad.client->press(Direction::up);
        if (shown == nullptr || predicted == nullptr || pad.frame->world->snake_of(seat) == nullptr ||
            pad.client->world()->round.phase != Phase::playing)
            return std::exchange(life, {}).add_to(outcome);
        if (std::exchange(frames[0], pad.motion.frames) != pad.motion.frames) {
            life.own_head.samples.push_back({sim.now(), head_in_steps(*pad.frame, seat, *predicted)});
            life.settled.samples.push_back({sim.now(), static_cast<double>(predicted->steps.value)});
        }
        if (std::exchange(frames[1], screen.motion.frames) == screen.motion.frames) return;
        life.big_head.samples.push_back({sim.now(), head_in_steps(*screen.frame, seat, *shown)});
        if (draws_unconfirmed(*screen.frame)) ++outcome.unconfirmed;
        const Frame seen = life.rhythm.picture_of(*screen.frame, seat, sim.now());
        life.felt_head.samples.push_back({sim.now(), life.rhythm.head()});
        const std::optional<Direction> key = person.act(seen, sim.now());
        if (!key || !pad.client->press(*key)) return;
        life.presses.push_back(sim.now());
        life.rhythm.pressed(*key);
    };
    const Time end = sim.now() + trial.length;
    sim.run_until(
        [&] {
            watch();
            return sim.now() >= end;
        },
        2 * trial.length);
    life.add_to(outcome);
    outcome.backwards += screen.motion.backwards;
}

}  // namespace snake
