#include "client/netcode/interpolator.hpp"

#include <utility>

#include "shared/game/apply.hpp"

namespace snake {
namespace {

// A pad's head sets off late, since its step must first be confirmed. It soon draws level with the pad's own picture.
constexpr double pad_catch_up_speed = 3;

std::optional<Impact> impact_of(const World& world, const Delta& delta, const event::Died& death) {
    if (death.cause == Cause::starved || death.cause == Cause::left) return std::nullopt;
    const Snake& snake = *world.snake_of(death.seat);
    const auto turn = std::ranges::find(delta.turns, death.seat, &Turn::seat);
    return Impact{world.board.neighbour(snake.head, turn != delta.turns.end() ? turn->direction : snake.heading),
                  death.cause, death.other};
}

Remains cut_off(const World& world, const event::TrailCut& cut) {
    Remains remains{cut.seat, {}};
    if (const Snake* snake = world.snake_of(cut.seat); snake != nullptr && snake->length > cut.length) {
        remains.cells = body_of(world.board, *snake);
        remains.cells.erase(remains.cells.begin(), remains.cells.begin() + cut.length);
    }
    return remains;
}

// A `head_fill` under 0 is a head that has yet to finish the step before.
void draw_between_steps(const World& world, const Snake& snake, float head_fill, DrawnSnake& drawn) {
    drawn.head_fill = head_fill < 0 ? head_fill + 1 : head_fill;
    drawn.tail_fill = 1;
    drawn.eyes = snake.heading;
    drawn.state = snake.state;
    drawn.tron = snake.pace.tron;
    drawn.extrapolated_head.reset();

    drawn.path.resize(snake.length);
    auto place = drawn.path.rbegin();
    walk_from_tail(world.board, snake, snake.length, [&](Cell cell) { *place++ = cell; });
    if (snake.tail_moved && head_fill < 1) {
        drawn.path.push_back(world.board.neighbour(snake.tail, opposite(*snake.tail_moved)));
        drawn.tail_fill = 1 - std::max(0.0F, head_fill);
    }
    if (head_fill < 0) drawn.path.erase(drawn.path.begin());
}

}  // namespace

void Interpolator::play(const Delta& delta) {
    std::vector<Remains> shedding;
    for_each_snake(world_, [&](SeatId id, const Snake& snake) {
        const std::uint32_t leaving = cells_leaving(snake, false);
        if (leaving < 2 || !is_due(snake, next(world_.tick))) return;
        std::vector<Cell>& cells = shedding.emplace_back(Remains{id}).cells;
        walk_from_tail(world_.board, snake, leaving - 1, [&](Cell cell) { cells.insert(cells.begin(), cell); });
    });
    for (const Event& event : delta.events) {
        if (const auto* cut = std::get_if<event::TrailCut>(&event)) remains_.push_back(cut_off(world_, *cut));
        const auto* death = std::get_if<event::Died>(&event);
        const Snake* snake = death != nullptr ? world_.snake_of(death->seat) : nullptr;
        if (snake != nullptr)
            remains_.push_back({death->seat, body_of(world_.board, *snake), impact_of(world_, delta, *death)});
    }

    apply(world_, delta);

    for (Remains& tail : shedding) {
        const Snake* snake = world_.snake_of(tail.seat);
        if (snake != nullptr && snake->stepped_at == world_.tick && snake->tail_moved)
            remains_.push_back(std::move(tail));
    }
    events_.insert(events_.end(), delta.events.begin(), delta.events.end());
    ++ticks_;
}

float Interpolator::slide_head(SeatId id, float fraction, std::optional<FineTicks> elapsed) {
    const Snake& snake = *world_.snake_of(id);
    const double interval = interval_of(snake);
    const double entering = snake.steps.value - 1.0;
    const double lead = std::min(leads_[id.value].count(), interval - 1);
    const double fastest = lead > 0 ? std::max(pad_catch_up_speed, interval / (interval - lead)) : catch_up_speed;
    double fill = snake.steps == Step{}
                      ? 1
                      : (static_cast<double>((world_.tick - snake.stepped_at).count()) + fraction + lead) / interval;

    Head& last = heads_[id.value];
    if (elapsed && last.life == world_.seats[id.value].life && snake.steps != Step{}) {
        fill = std::clamp(fill, last.steps - entering, last.steps - entering + (fastest * elapsed->count() / interval));
    }
    fill = std::clamp(fill, snake.length > 2 ? -1.0 : 0.0, 1.0);
    last = {world_.seats[id.value].life, entering + fill};
    return static_cast<float>(fill);
}

Frame& Interpolator::frame(float fraction, std::optional<FineTicks> elapsed) {
    frame_.world = &world_;
    frame_.fraction = std::max(fraction, 0.0F);
    frame_.ticks = std::exchange(ticks_, 0);
    std::swap(frame_.events, events_);
    std::swap(frame_.remains, remains_);
    events_.clear();
    remains_.clear();

    std::size_t count = 0;
    for_each_snake(world_, [&](SeatId id, const Snake& snake) {
        if (count == frame_.snakes.size()) frame_.snakes.emplace_back();
        DrawnSnake& drawn = frame_.snakes[count++];
        drawn.seat = id;
        draw_between_steps(world_, snake, slide_head(id, fraction, elapsed), drawn);
    });
    frame_.snakes.resize(count);
    return frame_;
}

}  // namespace snake
