#include "server/core/room_game.hpp"

#include <utility>

#include "server/core/limits.hpp"
#include "server/core/names.hpp"
#include "shared/game/apply.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {

RoomGame::RoomGame(std::string room, const RoomSettings& settings)
    : room_{std::move(room)},
      settings_{settings},
      world_{complete(settings.setup)},
      history_{world_.setup.seats},
      seeds_{settings.seed ? *settings.seed : random_number()},
      bot_rng_{seeds_.fork()},
      occupants_(world_.setup.seats) {
    due_bots_.reserve(world_.setup.seats);
}

SeatId RoomGame::occupy(Kind kind, const std::string& name, SeatId id) {
    occupants_[id.value] = {.kind = kind, .arriving = true};
    ++(kind == Kind::bot ? bots_ : people_);
    commands_.emplace_back(command::Join{id, name, kind == Kind::bot});
    return id;
}

SeatId RoomGame::seat_person(const std::string& name, const PublicKey& identity) {
    const std::optional<SeatId> free = free_seat();
    const SeatId id = free ? *free : least_missed_bot();
    if (!free) unseat(id);
    occupants_[occupy(Kind::person, name, id).value].identity = identity;
    return id;
}

void RoomGame::unseat(SeatId id) {
    --(occupants_[id.value].kind == Kind::bot ? bots_ : people_);
    occupants_[id.value].kind = Kind::nobody;
    commands_.emplace_back(command::Leave{id});
}

std::optional<SeatId> RoomGame::free_seat() const {
    std::optional<SeatId> last_resort;  // a winner's, which the world keeps until the results end
    for (SeatId id; id.value < world_.setup.seats; ++id.value) {
        if (occupants_[id.value].kind != Kind::nobody) continue;
        if (world_.round.winner != id) return id;
        last_resort = id;
    }
    return last_resort;
}

// A dead bot before a living one, and then the one with the lowest score.
SeatId RoomGame::least_missed_bot() const {
    const auto worth = [&](const Occupant& occupant) {
        const Seat& seat = world_.seats[static_cast<std::size_t>(&occupant - occupants_.data())];
        return std::tuple{occupant.kind != Kind::bot, seat.snake.has_value(), seat.score};
    };
    return {static_cast<std::uint16_t>(std::ranges::min_element(occupants_, {}, worth) - occupants_.begin())};
}

void RoomGame::balance_bots() {
    const ModeTraits& traits = traits_of(world_.setup.mode);
    const int snakes = traits.dated ? 0 : std::min<int>(settings_.bots, world_.setup.seats);
    const int wanted = std::max(0, snakes - people_);
    while (bots_ < wanted) {
        const SeatId id = free_seat().value_or(SeatId{});
        occupy(Kind::bot, bot_name(id), id);
    }
    while (bots_ > wanted) {
        const SeatId id = least_missed_bot();
        const bool contending =
            !traits.drop_in && world_.round.phase == Phase::playing && world_.snake_of(id) != nullptr;
        if (contending) return;  // its leaving would decide a round that the newcomer only watches
        unseat(id);
    }
}

void RoomGame::set_paused(bool paused) {
    if (paused_ && !paused) returning_ = true;
    paused_ = paused;
}

void RoomGame::begin_round(Services& services) {
    const Day day = services.today();
    const std::uint64_t seed = traits_of(world_.setup.mode).dated ? seed_of(day) : seeds_.next();
    rules_rng_ = Rng{seed};
    observer_ = services.observe({room_, day, seed, &world_});
    for (SeatId id; observer_ && id.value < occupants_.size(); ++id.value) {
        const Occupant& occupant = occupants_[id.value];
        if (occupant.kind == Kind::person && !occupant.arriving) observer_->identify(id, occupant.identity);
    }
}

void RoomGame::command_person(SeatId id, const Snake& snake, TickContext& context) {
    Counters& counters = *context.counters;
    ++counters.snake_ticks;
    if (snake.state == SnakeState::suspended) ++counters.suspended_ticks;
    auto command = input_buffer(id).command_for(world_, id, *context.lag);
    if (!command) return;
    if (std::holds_alternative<command::Wait>(*command)) ++counters.waits;
    if (std::holds_alternative<command::Suspend>(*command)) ++counters.suspensions;
    commands_.push_back(std::move(*command));
}

void RoomGame::command_seat(SeatId id, TickContext& context) {
    Occupant& occupant = occupants_[id.value];
    const Seat& seat = world_.seats[id.value];
    if (occupant.kind == Kind::nobody || occupant.arriving) return;
    if (occupant.away != seat.away) commands_.emplace_back(command::SetPresence{id, occupant.away});
    const bool wakes = std::exchange(occupant.wakes, false) || occupant.kind == Kind::bot;
    if (wakes && seat.resting()) commands_.emplace_back(command::Wake{id});
    if (!seat.snake || world_.round.phase != Phase::playing || returning_) return;

    if (occupant.kind == Kind::person) {
        command_person(id, *seat.snake, context);
    } else if (is_due(*seat.snake, next(world_.tick))) {
        due_bots_.push_back(id);
    }
}

void RoomGame::command_due_bots(Bot& bot) {
    for (const SeatId id : due_bots_) {
        const Snake& snake = *world_.snake_of(id);
        const Direction direction = bot.choose(world_, id, snake, settings_.bot_strength, bot_rng_, {},
                                               limits::bot_work_per_tick / due_bots_.size());
        if (direction != snake.heading) commands_.emplace_back(Turn{id, direction});
    }
    due_bots_.clear();
}

std::optional<LastLook> RoomGame::open_look(SeatId id) const {
    if (world_.round.phase != Phase::playing || world_.snake_of(id) == nullptr) return std::nullopt;
    return occupants_[id.value].input_buffer.open_look();
}

void RoomGame::hold_back_winners_seat(std::optional<SeatId> winner) {
    if (!winner) {
        commands_.insert(commands_.begin(), held_back_.begin(), held_back_.end());
        return held_back_.clear();
    }
    const auto changes_seat = [&](const Command& command) {
        const auto* join = std::get_if<command::Join>(&command);
        return join != nullptr ? join->seat == winner : command == Command{command::Leave{*winner}};
    };
    std::ranges::copy_if(commands_, std::back_inserter(held_back_), changes_seat);
    std::erase_if(commands_, changes_seat);

    // Someone who comes and goes again meanwhile need not be shown at all.
    while (held_back_.size() > 2) held_back_.erase(held_back_.begin() + 1, held_back_.begin() + 3);
}

void RoomGame::tick(TickContext& context) {
    if (paused_) return;
    balance_bots();
    if (!commands_.empty() || !held_back_.empty()) hold_back_winners_seat(context.rules.winner_on_show(world_));
    if (round_begins_next(world_)) begin_round(*context.services);
    for (SeatId id; id.value < world_.setup.seats; ++id.value) command_seat(id, context);
    command_due_bots(context.bot);
    if (std::exchange(returning_, false)) commands_.emplace_back(command::Unpause{});

    const Delta& delta = context.rules.decide(world_, commands_, rules_rng_);
    apply(world_, delta);

    Bytes& encoded = history_.add(world_.tick);
    encode(delta, encoded);
    ++context.counters->deltas;
    context.counters->delta_bytes += encoded.size();

    report_tick(delta);
    commands_.clear();
}

void RoomGame::report_tick(const Delta& delta) {
    if (observer_) observer_->on_tick(commands_, delta, history_.at(world_.tick), world_);
    for (const Command& command : commands_) {
        const auto* join = std::get_if<command::Join>(&command);
        if (join == nullptr) continue;
        Occupant& occupant = occupants_[join->seat.value];
        const bool person_arrived = std::exchange(occupant.arriving, false) && occupant.kind == Kind::person;
        if (person_arrived && observer_) observer_->identify(join->seat, occupant.identity);
    }
    if (world_.round.phase == Phase::results) observer_.reset();
}

}  // namespace snake
