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
    return {settings.speed, settings.map ? settings.map->walls : std::vector<Cell>{}, 0, settings.left_out_pickups};
}

}  // namespace

RoomGame::RoomGame(std::string room, const RoomSettings& settings)
    : room_{std::move(room)},
      settings_{as_played(settings)},
      house_{house_rules_of(settings_)},
      world_{settings_.setup},
      history_{world_.setup.seats},
      seeds_{settings.seed},
      bot_rng_{seeds_ ? seeds_->fork() : Rng{random_number()}} {
    due_bots_.reserve(world_.setup.seats);
}

void RoomGame::set_teams(std::uint8_t teams, bool together) {
    const bool same = std::exchange(settings_.setup.teams, teams) == teams;
    if (std::exchange(settings_.together, together) != together || !same) seating_.deal_everyone();
}

void RoomGame::set_paused(bool paused) {
    if (paused_ && !paused) returning_ = true;
    paused_ = paused;
}

// A setup travels only in a keyframe, and a client takes only one that is newer than its world. Hence the new tick.
void RoomGame::replace_world(RoomSettings settings, Sequel sequel, std::uint32_t start_shift) {
    settings_ = std::move(settings);
    house_ = house_rules_of(settings_);
    house_.start_shift = start_shift;

    World world{settings_.setup};
    world.tick = next(world_.tick);
    if (sequel == Sequel::nothing) world.round.results_end_at = Tick{std::numeric_limits<std::uint32_t>::max()};
    if (sequel == Sequel::next_round) world.round.number = world_.round.number;
    if (sequel == Sequel::replayed_round) world.round.number = match_.progress.played;
    for (const Cell wall : house_.walls) place_wall(world, wall);
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        Seat& old = world_.seats[id.value];
        if (!old.taken) continue;
        const Seating::Occupant& occupant = seating_.at(id);
        world.seats[id.value] = {.taken = true,
                                 .bot = old.bot,
                                 .away = occupant.away() && !occupant.arriving,
                                 .idle_lives = sequel == Sequel::next_round ? old.idle_lives : std::uint8_t{0},
                                 .life = old.life,
                                 .joined_at = old.joined_at,
                                 .name = std::move(old.name),
                                 .team = occupant.team(),
                                 .colour = old.colour};
    }
    world_ = std::move(world);
    history_.add(world_.tick);
    observer_.reset();
    result_.reset();
    returning_ = false;
}

void RoomGame::begin_round(Services& services) {
    result_.reset();
    leavers_.clear();
    seating_.deal_for_round();
    if (settings_.rounds > 0) match_.enrol();
    const Day day = settings_.past_day.value_or(services.today());
    const std::uint64_t drawn = seeds_ ? seeds_->next() : random_number();
    const std::uint64_t seed = traits_of(world_.setup.mode).dated ? seed_of(day) : drawn;
    rules_rng_ = Rng{seed};
    observer_ = services.observe({room_, day, seed, &world_, house_, settings_.ranked});
    for (SeatId id; id.value < world_.setup.seats; ++id.value) {
        if (!seating_.at(id).arriving) introduce(id);
    }
}

void RoomGame::introduce(SeatId id) {
    const Seating::Occupant& occupant = seating_.at(id);
    if (!observer_ || !occupant.is_person()) return;
    observer_->identify(id, occupant.player->identity());
    if (occupant.player->role == Role::program) observer_->mark_program(occupant.player->identity());
}

bool RoomGame::bots_keep_people_waiting() const {
    if (world_.round.phase != Phase::playing || traits_of(world_.setup.mode).drop_in ||
        world_.tick - std::max(person_alive_at_, world_.round.began_at) < limits::round_without_people)
        return false;
    if (settings_.ends_without_people) return true;
    if (settings_.wins > 0 || settings_.rounds > 0) return false;  // the bots' places count there
    for (SeatId id; id.value < world_.setup.seats; ++id.value) {
        const Seating::Occupant& one = seating_.at(id);
        if (one.is_person() && one.player->role == Role::player && !one.away() && !world_.seats[id.value].resting())
            return true;
    }
    return false;
}

void RoomGame::steer_person(SeatId id, const Snake& snake, TickContext& context) {
    Counters& counters = *context.counters;
    person_alive_at_ = world_.tick;
    ++counters.snake_ticks;
    if (snake.state == SnakeState::suspended) ++counters.suspended_ticks;
    auto command = seating_.input_buffer(id).command_for(world_, id, *context.lag);
    if (!command) return;
    if (std::holds_alternative<command::Wait>(*command)) ++counters.waits;
    if (std::holds_alternative<command::Suspend>(*command)) ++counters.suspensions;
    commands_.push_back(std::move(*command));
}

void RoomGame::steer(SeatId id, TickContext& context) {
    const Seating::Occupant& occupant = seating_.at(id);
    const Snake* snake = world_.snake_of(id);
    if (snake == nullptr || occupant.arriving || world_.round.phase != Phase::playing || returning_) return;
    if (occupant.is_person()) steer_person(id, *snake, context);
    if (occupant.is_bot() && is_due(*snake, next(world_.tick))) due_bots_.push_back(id);
}

void RoomGame::steer_due_bots(Bot& bot) {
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
    return seating_.at(id).input_buffer.open_look();
}

// An automatic guard has one save in the first round. After that it has from none for the side that leads the match to
// the mode's most for the side that is last, by how far behind it is.
Guards RoomGame::guards() const {
    if (!settings_.guards) return {};
    const auto standing = [&](const Player& player) {
        return settings_.rounds > 0 ? match_.side_of(player).points : match_.side_of(player).wins;
    };
    std::uint32_t top = 0;
    std::uint32_t bottom = UINT32_MAX;
    for (const Player& player : roster_) {
        if (!player.seat) continue;
        top = std::max(top, standing(player));
        bottom = std::min(bottom, standing(player));
    }

    const std::uint32_t most = traits_of(settings_.setup.mode).most_saves;
    const bool under_way = match_.rounds_played() > 0 && world_.round.number > 0 && top > bottom;
    Guards guards;
    for (const Player& player : roster_) {
        if (!player.seat || player.role != Role::player || player.wish.guard == GuardLevel::off) continue;
        std::uint32_t saves = settings_.for_party ? 1 : 0;
        if (saves > 0 && under_way) saves = ((most * (top - standing(player))) + ((top - bottom) / 2)) / (top - bottom);
        if (player.wish.guard == GuardLevel::full) saves = most;
        if (saves > 0)
            guards.all.push_back(
                {*player.seat, static_cast<std::uint8_t>(saves), player.saved.life, player.saved.used});
    }
    return guards;
}

bool RoomGame::tick(TickContext& context, bool shared_screen) {
    if (paused_) return false;
    seating_.command_arrivals(context.rules, commands_);
    // Not on a tick when someone comes or goes, since the round's winner could be the one who leaves.
    if (commands_.empty() && bots_keep_people_waiting()) commands_.emplace_back(command::EndRound{});
    if (round_begins_next(world_)) begin_round(*context.services);
    for (SeatId id; id.value < world_.setup.seats; ++id.value) {
        seating_.command_seat(id, commands_);
        steer(id, context);
    }
    steer_due_bots(context.bot);
    if (std::exchange(returning_, false)) commands_.emplace_back(command::Unpause{});
    if (shared_screen && world_.setup.pickups) commands_.emplace_back(command::ScreenIsShared{});

    const bool was_playing = world_.round.phase == Phase::playing;
    const Delta& delta = context.rules.decide(world_, commands_, rules_rng_, house_);
    apply(world_, delta);
    feats_.follow(delta, world_);

    Bytes& encoded = history_.add(world_.tick);
    encode(delta, encoded);
    ++context.counters->deltas;
    context.counters->delta_bytes += encoded.size();

    report_tick(delta);
    commands_.clear();
    if (!was_playing || world_.round.phase == Phase::playing) return false;
    end_round();
    return true;
}

void RoomGame::report_tick(const Delta& delta) {
    if (observer_) observer_->on_tick(commands_, delta, history_.at(world_.tick), world_);
    for (const Command& command : commands_) {
        const auto* join = std::get_if<command::Join>(&command);
        if (join == nullptr || !seating_.at(join->seat).arriving) continue;
        seating_.note_arrival(join->seat);
        introduce(join->seat);
    }
}

void RoomGame::unseat(const Player& player) {
    const SeatId id = player.seat.value();
    const Seat& seat = world_.seats[id.value];
    if (settings_.rounds > 0 && world_.round.phase == Phase::playing && seat.played && !seating_.at(id).arriving) {
        std::erase_if(leavers_, [&](const Placing& one) { return one.player == player.id; });
        if (leavers_.size() < max_sent_places)
            leavers_.push_back({id, seat.name, 0, seat.score, seat.kills, player.team, player.id, 0, 0, true});
    }
    seating_.unseat(id);
}

// Not those who have come back and have a place of their own, nor those whom the leader has removed.
void RoomGame::place_leavers(RoundResult& result) const {
    const auto last = static_cast<std::uint16_t>(result.places.size() + 1);
    for (const Placing& leaver : leavers_) {
        const Player* player = roster_.find(leaver.player);
        const bool placed = std::ranges::count(result.places, leaver.player, &Placing::player) > 0;
        if (placed || player == nullptr || player->presence == Presence::removed || result.places.size() == max_seats)
            continue;
        result.places.push_back(leaver);
        result.places.back().place = last;
    }
}

void RoomGame::end_round() {
    RoundResult& result = result_.emplace(result_of(world_));
    for (Placing& placing : result.places) {
        placing.player = seating_.at(placing.seat).shown;
        if (Player* player = roster_.find(placing.player)) feats_.add_to(player->feats, placing.seat, world_);
    }
    place_leavers(result);
    match_.count(result, settings_);
    if (observer_) observer_->on_result(result);
    observer_.reset();
}

}  // namespace snake
