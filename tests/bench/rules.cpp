// What `decide` and `apply` cost, and that it does not depend on the snakes' length. Then what bots add.
#include <fmt/format.h>

#include "server/core/room_game.hpp"
#include "shared/game/apply.hpp"
#include "shared/game/bot.hpp"
#include "shared/game/rules.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int ticks_measured = 5400;

struct Game {
    World world;
    Rules rules{newest_rules};
    Rng rng{1};
    std::vector<Command> commands{};
    Duration spent{};
    std::size_t bytes = 0;

    void tick() {
        const Time start = Clock::now();
        const Delta& delta = rules.decide(world, commands, rng);
        apply(world, delta);
        spent += Clock::now() - start;
        bytes += encode(delta).size();
        commands.clear();
    }

    void print(std::string_view name) const {
        fmt::print("| {} | {:.2f} | {:.1f} |\n", name,
                   std::chrono::duration<double, std::micro>{spent}.count() / ticks_measured,
                   static_cast<double>(bytes) / ticks_measured);
    }
};

// The bots' thinking is not timed.
void play_bots(std::uint16_t snakes) {
    Game game{World{complete({.width = 0, .height = 0, .seats = snakes})}};
    for (SeatId id; id.value < snakes; ++id.value) game.commands.emplace_back(command::Join{id, "bot", true});
    Bot bot;
    Rng whim{2};
    for (int tick = 0; tick < ticks_measured; ++tick) {
        for_each_snake(game.world, [&](SeatId id, const Snake& snake) {
            if (!is_due(snake, next(game.world.tick))) return;
            const Direction way = bot.choose(game.world, id, snake, Strength::normal, whim);
            if (way != snake.heading) game.commands.emplace_back(Turn{id, way});
        });
        game.tick();
    }
    game.print(fmt::format("{} bots, a whole round", snakes));
}

// Each snake has a row of the largest board to itself, and is timed until just before the first reaches the wall.
void run_rows(std::uint16_t length) {
    constexpr int ticks_a_run = 600;
    const Setup setup{.width = max_side, .height = max_side, .seats = 1000, .round_length = {}, .hunger = {}};
    Delta start{.events = {event::RoundBegan{}}};
    for (SeatId id; id.value < setup.seats; ++id.value) {
        start.events.emplace_back(event::Joined{id, "bot", true});
        start.events.emplace_back(event::Spawned{id,
                                                 cell_at(300 + (id.value % 97), Board::inset + id.value),
                                                 Direction::right,
                                                 length,
                                                 {.interval = 5},
                                                 Ticks{1 + (id.value % 5)}});
    }
    Game game{World{setup}};
    for (int run = 0; run < ticks_measured / ticks_a_run; ++run) {
        game.world = World{setup};
        apply(game.world, start);
        for (int tick = 0; tick < ticks_a_run; ++tick) game.tick();
    }
    game.print(fmt::format("1000 snakes {} long, in rows", length));
}

// A room's whole tick, the bots' thinking included. In tron they all step, and so think, in the same tick.
void think_in_tron(std::uint16_t bots) {
    Services services;
    const LagSettings lag;
    Counters counters;
    TickContext context{&services, &lag, &counters};
    RoomGame room{"bench",
                  {.setup = {.mode = Mode::tron, .width = 0, .height = 0, .seats = bots},
                   .bots = bots,
                   .bot_strength = Strength::hard,
                   .seed = 1}};
    Duration slowest{};
    for (int tick = 0; tick < ticks_measured; ++tick) {
        const Time start = Clock::now();
        room.tick(context);
        slowest = std::max(slowest, Clock::now() - start);
    }
    fmt::print("| {} | {:.1f} |\n", bots, std::chrono::duration<double, std::milli>{slowest}.count());
}

}  // namespace
}  // namespace snake

int main() {
    fmt::print("| Room | µs a tick | Bytes a delta |\n|---|---|---|\n");
    snake::play_bots(16);
    snake::play_bots(1000);
    snake::run_rows(20);
    snake::run_rows(200);
    fmt::print("\n| `hard` bots in `tron` | Slowest tick, ms |\n|---|---|\n");
    snake::think_in_tron(16);
    snake::think_in_tron(300);
    snake::think_in_tron(1024);
}
