#include "server/core/seating.hpp"

#include <functional>
#include <numeric>
#include <utility>

namespace snake {

Seating::Seating(const World& world, const RoomSettings& settings, Roster& roster)
    : world_{&world}, settings_{&settings}, roster_{&roster}, occupants_(world.setup.seats) {}

int Seating::people_present() const {
    return static_cast<int>(
        std::ranges::count_if(occupants_, [](const Occupant& one) { return one.is_person() && !one.away(); }));
}

Seating::TeamSizes Seating::team_sizes(auto&& counts) const {
    TeamSizes sizes{};
    for (const Occupant& occupant : occupants_) sizes[occupant.team()] += std::invoke(counts, occupant) ? 1 : 0;
    return sizes;
}

// Where people keep their teams, bots make up for those who are away.
Seating::TeamSizes Seating::playing_people() const {
    return team_sizes([&](const Occupant& one) { return one.is_person() && !(one.away() && settings_->for_party); });
}

Seating::TeamSizes Seating::playing_people_and_bots() const {
    TeamSizes sizes = team_sizes(&Occupant::is_bot);
    std::ranges::transform(sizes, playing_people(), sizes.begin(), std::plus{});
    return sizes;
}

void Seating::occupy(SeatId id, Player& player) {
    const bool bot = player.role == Role::bot;
    if (settings_->setup.teams > 0 && (bot || !player.team))
        player.team = smallest_team(bot ? playing_people_and_bots() : team_sizes(&Occupant::is_person));
    if (settings_->together) player.team = bot ? 1 : 0;
    player.seat = id;
    occupants_[id.value] = {.player = &player, .shown = at(id).shown, .arriving = true};
    ++(bot ? bots_ : people_);
    changes_.emplace_back(command::Join{id, player.name, bot});
}

void Seating::seat_person(Player& player) {
    const std::optional<SeatId> free = free_seat();
    const SeatId id = free ? *free : least_missed_bot();
    if (!free) unseat(id);
    occupy(id, player);
}

void Seating::note_arrival(SeatId id) {
    Occupant& occupant = occupants_[id.value];
    occupant.arriving = false;
    occupant.shown = occupant.player->id;
}

void Seating::unseat(SeatId id) {
    Occupant& occupant = occupants_[id.value];
    --(occupant.is_bot() ? bots_ : people_);
    if (occupant.is_bot()) occupant.player->presence = Presence::left;
    std::exchange(occupant.player, nullptr)->seat.reset();
    occupant.arriving = false;

    // Someone who comes and goes between two ticks is never shown, or a long pause would pile their commands up.
    const auto unseen = std::erase_if(changes_, [&](const Command& command) {
        const auto* join = std::get_if<command::Join>(&command);
        return join != nullptr && join->seat == id;
    });
    if (unseen == 0) changes_.emplace_back(command::Leave{id});
}

std::optional<SeatId> Seating::free_seat() const {
    std::optional<SeatId> last_resort;  // a winner's, which the world keeps until the results end
    for (SeatId id; id.value < world_->setup.seats; ++id.value) {
        if (at(id).player != nullptr) continue;
        if (world_->round.winner != id) return id;
        last_resort = id;
    }
    return last_resort;
}

// One of the largest team. A dead bot before a living one, and then the one with the lowest score.
SeatId Seating::least_missed_bot() const {
    const TeamSizes sizes = playing_people_and_bots();
    const auto worth = [&](const Occupant& occupant) {
        const Seat& seat = world_->seats[static_cast<std::size_t>(&occupant - occupants_.data())];
        return std::tuple{!occupant.is_bot(), -sizes[occupant.team()], seat.snake.has_value(), seat.score};
    };
    return {static_cast<std::uint16_t>(std::ranges::min_element(occupants_, {}, worth) - occupants_.begin())};
}

int Seating::bots_wanted() const {
    if (settings_->together) return std::min(std::max(1, people_present()), free_seats());
    int snakes = settings_->bots;
    int playing = people_;
    if (const int teams = settings_->setup.teams; teams > 0) {
        const TeamSizes sizes = playing_people();
        const int largest = std::ranges::max(sizes);
        playing = std::accumulate(sizes.begin(), sizes.end(), 0);
        const bool unopposed = settings_->for_party && largest > 1 && largest == playing;
        if (snakes > 0 || unopposed) snakes = teams * std::max((snakes + teams - 1) / teams, largest);
    }
    return std::clamp(snakes - playing, 0, free_seats());
}

void Seating::balance_bots() {
    const int wanted = bots_wanted();
    while (bots_ < wanted) {
        const SeatId id = free_seat().value_or(SeatId{});
        Player& bot = roster_->bot_for(id);
        bot.presence = Presence::present;
        occupy(id, bot);
        roster_->paint(bot, std::nullopt);
    }
    while (bots_ > wanted) {
        const SeatId id = least_missed_bot();
        const bool last_life = !traits_of(world_->setup.mode).drop_in && world_->snake_of(id) != nullptr;
        if ((last_life || settings_->together) && world_->round.phase == Phase::playing)
            return;  // its leaving would decide the round
        unseat(id);
    }
}

void Seating::hold_back_winners_seat(std::optional<SeatId> winner) {
    if (!winner) {
        changes_.insert(changes_.begin(), held_back_.begin(), held_back_.end());
        return held_back_.clear();
    }
    const auto changes_seat = [&](const Command& command) {
        const auto* join = std::get_if<command::Join>(&command);
        return join != nullptr ? join->seat == winner : command == Command{command::Leave{*winner}};
    };
    std::ranges::copy_if(changes_, std::back_inserter(held_back_), changes_seat);
    std::erase_if(changes_, changes_seat);

    // Someone who comes and goes again meanwhile need not be shown at all.
    while (held_back_.size() > 2) held_back_.erase(held_back_.begin() + 1, held_back_.begin() + 3);
}

void Seating::command_arrivals(const Rules& rules, std::vector<Command>& commands) {
    balance_bots();
    if (changes_.empty() && held_back_.empty()) return;
    hold_back_winners_seat(rules.winner_on_show(*world_));
    std::ranges::move(changes_, std::back_inserter(commands));
    changes_.clear();
}

void Seating::command_seat(SeatId id, std::vector<Command>& commands) {
    Occupant& occupant = occupants_[id.value];
    const Seat& seat = world_->seats[id.value];
    if (occupant.player == nullptr || (occupant.arriving && !held_back_.empty())) return;
    const Player& player = *occupant.player;
    if (world_->setup.teams > 0 && (occupant.arriving || occupant.team() != seat.team))
        commands.emplace_back(command::ChooseTeam{id, occupant.team()});
    if (player.colour != (occupant.arriving ? first_colour_of(id) : seat.colour))
        commands.emplace_back(command::ChooseColour{id, player.colour});
    if (occupant.arriving) return;
    if (player.name != seat.name) commands.emplace_back(command::Rename{id, player.name});
    if (occupant.away() != seat.away) commands.emplace_back(command::SetPresence{id, occupant.away()});
    const bool wakes = std::exchange(occupant.wakes, false) || occupant.is_bot();
    if (wakes && seat.resting()) commands.emplace_back(command::Wake{id});
}

void Seating::set_team(SeatId id, std::uint8_t team) {
    at(id).player->team = team;
    deal_into_teams(false);
}

void Seating::deal_for_round() {
    if (settings_->setup.teams == 0) return;
    const bool one_sided = std::ranges::max(team_sizes(&Occupant::is_person)) == people_ + bots_;
    deal_into_teams(one_sided && !settings_->for_party);
}

std::uint8_t Seating::smallest_team(const TeamSizes& sizes) const {
    const auto playing = std::span{sizes}.first(std::max<std::size_t>(1, settings_->setup.teams));
    return static_cast<std::uint8_t>(std::ranges::min_element(playing) - playing.begin());
}

void Seating::deal_everyone() {
    for (Player& player : *roster_) player.team.reset();
    if (settings_->setup.teams > 0) deal_into_teams(true);
}

// Each in turn goes to the smallest team, people before bots.
void Seating::deal_into_teams(bool people_too) {
    TeamSizes sizes = people_too ? TeamSizes{} : playing_people();
    for (const bool bots : {false, true}) {
        for (const Occupant& occupant : occupants_) {
            if (bots ? !occupant.is_bot() : !occupant.is_person() || !people_too) continue;
            occupant.player->team = settings_->together ? static_cast<std::uint8_t>(bots) : smallest_team(sizes);
            ++sizes[occupant.team()];
        }
    }
}

}  // namespace snake
