#include "client/bot/referee.hpp"

#include "client/bot/opening.hpp"
#include "shared/game/apply.hpp"
#include "shared/platform/wall_clock.hpp"
#include "shared/protocol/codec.hpp"
#include "shared/replay/recording.hpp"

namespace snake {
namespace {

bool has_death(std::span<const Event> events) {
    return std::ranges::any_of(events, [](const Event& event) { return std::holds_alternative<event::Died>(event); });
}

}  // namespace

Referee::Referee(const MatchOptions& options, std::vector<std::unique_ptr<Contestant>> contestants,
                 std::function<bool()> stopped)
    : options_{&options},
      contestants_{std::move(contestants)},
      stopped_{std::move(stopped)},
      house_{.walls = options.walls} {}

// The rules move everyone on a starting place with each round. So as many games in a row as there are players share an
// opening, and each player has each side of it.
std::optional<PlayedGame> Referee::play(int game) {
    const auto number = static_cast<std::uint64_t>(game);
    opening_seed_ = scramble(Rng{options_->seed}.next() + (number / contestants_.size()));
    game_seed_ = scramble(opening_seed_ + number);
    begun_.assign(contestants_.size(), false);
    for (const auto& contestant : contestants_) contestant->recover();

    World world = world_for(game);
    Rng rng{opening_seed_};
    PlayedGame played;
    const auto keep_bytes = [&](const RoundChunk& /*chunk*/, ByteView bytes) {
        played.replay.insert(played.replay.end(), bytes.begin(), bytes.end());
        return true;
    };
    std::optional<Recording> recording;
    if (options_->replays)
        recording.emplace(RoundStart{"match", utc_today(), opening_seed_, &world, house_}, wall_clock(), keep_bytes);
    std::span<const Event> events;
    do {
        gather_commands(world, events);
        if (stopped_()) return std::nullopt;
        const Delta& delta = rules_.decide(world, commands_, rng, house_);
        apply(world, delta);
        if (recording) recording->on_tick(commands_, delta, encode(delta), world);
        events = delta.events;
    } while (world.round.phase == Phase::playing);

    played.result = result_of(world);
    played.winner = world.round.winner;
    played.length = world.tick - world.round.began_at;
    for (Placing& placing : played.result.places) placing.wins = placing.seat == played.winner ? 1 : 0;
    if (recording) recording->on_result(played.result);
    recording.reset();  // which adds the footer
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        contestants_[id.value]->see_tick(world, events, id, played.result);
        contestants_[id.value]->end_game(world);
        busy_.push_back(id);
    }
    await_contestants();
    return played;
}

World Referee::world_for(int game) const {
    World world{complete({.mode = options_->mode,
                          .width = options_->width,
                          .height = options_->height,
                          .seats = static_cast<std::uint16_t>(contestants_.size())})};
    world.round.number = static_cast<std::uint32_t>(game);
    for (std::size_t index = 0; index < world.seats.size(); ++index) {
        world.seats[index].taken = true;
        world.seats[index].colour = first_colour_of({static_cast<std::uint16_t>(index)});
        world.seats[index].name = options_->players[index].name;
    }
    return world;
}

// A player sees the ticks before its steps, and those with a death, whose cause it could not learn otherwise.
void Referee::gather_commands(const World& world, std::span<const Event> events) {
    commands_.clear();
    const bool death = has_death(events);
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        const Seat& seat = world.seats[id.value];
        const bool due = seat.snake && is_due(*seat.snake, next(world.tick));
        const bool opening = due && seat.life == 1 && seat.snake->steps < opening_steps;
        if (seat.resting()) commands_.emplace_back(command::Wake{id});
        if (opening) commands_.emplace_back(Turn{id, opening_move(world, *seat.snake, opening_seed_)});
        if (death || (due && !opening)) contestants_[id.value]->see_tick(world, events, id, std::nullopt);
        if (due && !opening) ask(world, id);
    }
    await_contestants();
    for_each_snake(world, [&](SeatId id, const Snake& snake) {
        const std::optional<Direction> answer = contestants_[id.value]->take_answer();
        if (answer && is_turn(snake.heading, *answer)) commands_.emplace_back(Turn{id, *answer});
    });
}

// Programs think one at a time, so that each has its game's core to itself. Battlesnakes think all at once.
void Referee::ask(const World& world, SeatId id) {
    Contestant& contestant = *contestants_[id.value];
    const Position position{world, id, *world.snake_of(id), {}, options_->timeout};
    if (!begun_[id.value]) {
        begun_[id.value] = true;
        contestant.begin_game(position, game_seed_ + id.value);
        busy_.push_back(id);
        await_contestants();
    }
    contestant.ask(position);
    busy_.push_back(id);
    if (std::holds_alternative<CommandWords>(options_->players[id.value].kind)) await_contestants();
}

// Each is served in short turns, so that waiting for one uses up no other's time.
void Referee::await_contestants() {
    while (!busy_.empty() && !stopped_()) {
        const std::chrono::milliseconds turn{busy_.size() > 1 ? 1 : 50};
        std::erase_if(busy_, [&](SeatId id) { return contestants_[id.value]->work(Time::clock::now() + turn); });
    }
}

}  // namespace snake
