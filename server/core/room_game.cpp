#include "server/core/room_game.hpp"

#include <limits>
#include <utility>

#include "server/core/limits.hpp"
#include "shared/game/apply.hpp"
#include "shared/game/placement.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

HouseRules house_rules_of(const RoomSettings& settings) {
    return {settings.speed, settings.map ? settings.map->walls : std::vector<Cell>{}};
}

}  // namespace

RoomGame::RoomGame(std::string room, const RoomSettings& settings)
    : room_{std::move(room)},
      settings_{as_played(settings)},
      house_{house_rules_of(settings_)},
      world_{settings_.setup},
      history_{world_.setup.seats},
      seeds_{settings.seed ? *settings.seed : random_number()},
      bot_rng_{seeds_.fork()},
      occupants_(world_.setup.seats) {
    due_bots_.reserve(world_.setup.seats);
}

void RoomGame::set_paused(bool paused) {
    if (paused_ && !paused) returning_ = true;
    paused_ = paused;
}

void RoomGame::wait() { waiting_ = replacing_ = true; }

void RoomGame::start() {
    waiting_ = false;
    replacing_ = true;
}

void RoomGame::change(const RoomSettings& settings) {
    const std::uint8_t teams_before = settings_.setup.teams;
    settings_ = as_played(settings);
    settings_.setup.seats = world_.setup.seats;
    house_ = house_rules_of(settings_);
    if (settings_.setup.teams != teams_before) deal_into_teams(true);
    wait();
}

// A setup travels only in a keyframe, and a client takes only one that is newer than its world. Hence the new tick.
void RoomGame::replace_world() {
    World world{settings_.setup};
    world.tick = next(world_.tick);
    if (waiting_) world.round.results_end_at = Tick{std::numeric_limits<std::uint32_t>::max()};
    for (const Cell wall : house_.walls) place_wall(world, wall);
    for (std::size_t index = 0; index < world.seats.size(); ++index) {
        Seat& old = world_.seats[index];
        if (!old.taken) continue;
        world.seats[index] = {
            .taken = true,
            .bot = old.bot,
            .away = old.away,
            .life = old.life,
            .joined_at = old.joined_at,
            .name = std::move(old.name),
            .team = occupants_[index].kind != Kind::nobody ? occupants_[index].team : std::uint8_t{0}};
    }
    world_ = std::move(world);
    history_.add(world_.tick);
    observer_.reset();
    result_.reset();
    returning_ = false;
}

void RoomGame::begin_round(Services& services) {
    result_.reset();
    if (settings_.setup.teams > 0) deal_into_teams(std::ranges::max(team_sizes(false)) == people_ + bots_);
    const Day day = services.today();
    const std::uint64_t seed = traits_of(world_.setup.mode).dated ? seed_of(day) : seeds_.next();
    rules_rng_ = Rng{seed};
    observer_ = services.observe({room_, day, seed, &world_, house_, settings_.ranked});
    for (SeatId id; observer_ && id.value < occupants_.size(); ++id.value) {
        const Occupant& occupant = occupants_[id.value];
        if (occupant.kind == Kind::person && !occupant.arriving) observer_->identify(id, occupant.identity);
    }
}

bool RoomGame::only_bots_are_left() const {
    return settings_.ends_without_people && world_.round.phase == Phase::playing &&
           !traits_of(world_.setup.mode).drop_in &&
           world_.tick - std::max(person_alive_at_, world_.round.began_at) >= limits::round_without_people;
}

void RoomGame::command_person(SeatId id, const Snake& snake, TickContext& context) {
    Counters& counters = *context.counters;
    person_alive_at_ = world_.tick;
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
    if (occupant.kind == Kind::nobody || (occupant.arriving && !held_back_.empty())) return;
    if (world_.setup.teams > 0 && (occupant.arriving || occupant.team != seat.team))
        commands_.emplace_back(command::ChooseTeam{id, occupant.team});
    if (occupant.arriving) return;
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

RoomGame::Outcome RoomGame::tick(TickContext& context) {
    if (paused_) return Outcome::usual;
    if (std::exchange(replacing_, false)) {
        replace_world();
        return Outcome::new_world;
    }
    balance_bots();
    if (!commands_.empty() || !held_back_.empty()) hold_back_winners_seat(context.rules.winner_on_show(world_));
    if (commands_.empty() && only_bots_are_left()) commands_.emplace_back(command::EndRound{});  // no winner is leaving
    if (round_begins_next(world_)) begin_round(*context.services);
    for (SeatId id; id.value < world_.setup.seats; ++id.value) command_seat(id, context);
    command_due_bots(context.bot);
    if (std::exchange(returning_, false)) commands_.emplace_back(command::Unpause{});

    const bool was_playing = world_.round.phase == Phase::playing;
    const Delta& delta = context.rules.decide(world_, commands_, rules_rng_, house_);
    apply(world_, delta);
    kills_.follow(delta, world_);

    Bytes& encoded = history_.add(world_.tick);
    encode(delta, encoded);
    ++context.counters->deltas;
    context.counters->delta_bytes += encoded.size();

    report_tick(delta);
    commands_.clear();
    if (!was_playing || world_.round.phase == Phase::playing) return Outcome::usual;
    end_round();
    return Outcome::round_ended;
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
}

void RoomGame::end_round() {
    RoundResult& result = result_.emplace(result_of(world_, kills_));
    match_.count(result, settings_.wins, [&](SeatId id) { return occupants_[id.value].identity; });
    if (observer_) observer_->on_result(result);
    observer_.reset();
}

}  // namespace snake
