#include "client/netcode/interpolator.hpp"

#include <utility>

#include "shared/game/apply.hpp"

namespace snake {
namespace {

void draw_between_steps(const World& world, const Snake& snake, float fraction, DrawnSnake& drawn) {
    const float since_step = static_cast<float>((world.tick - snake.stepped_at).count()) + fraction;
    drawn.head_fill =
        snake.steps == Step{} ? 1 : std::clamp(since_step / static_cast<float>(snake.pace.interval), 0.0F, 1.0F);
    drawn.tail_fill = 1;
    drawn.eyes = snake.heading;
    drawn.state = snake.state;
    drawn.tron = snake.pace.tron;
    drawn.extrapolated_head.reset();

    drawn.path.resize(snake.length);
    auto place = drawn.path.rbegin();
    walk_from_tail(world.board, snake, snake.length, [&](Cell cell) { *place++ = cell; });
    if (snake.tail_moved && drawn.head_fill < 1) {
        drawn.path.push_back(world.board.neighbour(snake.tail, opposite(*snake.tail_moved)));
        drawn.tail_fill = 1 - drawn.head_fill;
    }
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
        const auto* death = std::get_if<event::Died>(&event);
        const Snake* snake = death != nullptr ? world_.snake_of(death->seat) : nullptr;
        if (snake != nullptr) remains_.push_back({death->seat, body_of(world_.board, *snake)});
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

Frame& Interpolator::frame(float fraction) {
    frame_.world = &world_;
    frame_.fraction = fraction;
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
        draw_between_steps(world_, snake, fraction, drawn);
    });
    frame_.snakes.resize(count);
    return frame_;
}

}  // namespace snake
